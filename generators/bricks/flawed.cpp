#include "puzzlebench/generators/bricks/flawed.hpp"

#include <algorithm>
#include <array>
#include <set>
#include <string>
#include <utility>

#include "puzzlebench/core/bricks/rules.hpp"

namespace puzzlebench::bricks {
namespace {

using Side = Flaws::Side;
using Gravity = Flaws::Gravity;
using Memo = Flaws::Memo;

struct Direction {
  Side side;
  int up;
  int right;
};

constexpr std::array<Direction, 4> kDirections{
    {{Side::up, 1, 0}, {Side::down, -1, 0}, {Side::left, 0, -1}, {Side::right, 0, 1}}};

/// The cells of a board without the line at one of its edges.
struct Area {
  Area(const Board& board, Side without)
      : bottom(without == Side::down ? 1 : 0),
        top(board.height - (without == Side::up ? 2 : 1)),
        left(without == Side::left ? 1 : 0),
        right(board.width - (without == Side::right ? 2 : 1)) {}

  [[nodiscard]] bool holds(int level, int column) const {
    return level >= bottom && level <= top && column >= left && column <= right;
  }

  int bottom, top, left, right;
};

class FlawedSearch {
 public:
  FlawedSearch(const Board& board, const Flaws& flaws)
      : flaws_(flaws),
        reached_(board, flaws.unreached_edge),
        falling_(board, flaws.edge_that_never_falls),
        aimed_(board, flaws.edge_never_aimed_at) {
    if (flaws.sides_swapped) {
      reached_.right = std::min(reached_.right, board.height - 1);
      reached_.bottom = std::max(reached_.bottom, board.height - board.width);
    }
    fewest_left_.fill(Flaws::kPlenty);
    search(board, board.shots, count_bricks(board), 0);
  }

  [[nodiscard]] int best() const { return best_; }

 private:
  /// `used` has a bit for each column that was shot at.
  void search(Board board, int shots, int left, unsigned used) {
    if (shots > 0 && is_pruned(board, shots, left, used)) return;
    const bool bomb_on_top = flaws_.bombs_first && shots > 0 && has_bomb_on_top(board);
    bool moved = false;
    for (int column = aimed_.left; column <= aimed_.right && shots > 0; ++column) {
      if (best_ <= flaws_.good_enough) return;
      const int level = top_in(board, column);
      if (level < 0 && flaws_.empty_column == Flaws::EmptyColumn::ends_the_loop) break;
      if (level < 0 || !may_aim_at(board, column, used)) continue;
      if (bomb_on_top && board.cells[level][column] == 1) continue;
      Board next = board;
      const int after = left - blast(next, level, column);
      if (shots > 1) fall(next, column, board.cells[level][column]);
      search(next, shots - 1, std::max(after, 0), used | 1U << column);
      moved = true;
      if (flaws_.board_not_restored && shots > 1) {
        board = next;
        left = after;
      }
    }
    const bool unnoticed = shots > 0 && flaws_.empty_column == Flaws::EmptyColumn::skipped;
    if (!moved && !unnoticed) best_ = std::min(best_, left);
  }

  bool is_pruned(const Board& board, int shots, int left, unsigned used) {
    if (flaws_.prunes_when_behind) {
      fewest_left_[shots] = std::min(fewest_left_[shots], left);
      return left > fewest_left_[shots];
    }
    if (flaws_.memo == Memo::none) return false;
    std::string key = flaws_.memo == Memo::board_alone ? "" : std::to_string(shots) + ' ';
    if (flaws_.memo == Memo::bricks_left) key += std::to_string(left);
    if (flaws_.memo == Memo::columns_shot) key += std::to_string(used);
    for (int column = 0; column < board.width; ++column) {
      if (flaws_.memo == Memo::heights) key += static_cast<char>(top_in(board, column));
      if (flaws_.memo == Memo::board_alone) key += column_of(board, column);
    }
    return !seen_.insert(key).second;
  }

  static std::string column_of(const Board& board, int column) {
    std::string bricks(board.height, 0);
    for (int level = 0; level < board.height; ++level)
      bricks[level] = static_cast<char>(board.cells[level][column]);
    return bricks;
  }

  [[nodiscard]] bool is_twin(const Board& board, int column) const {
    if (flaws_.twins_skipped == Flaws::Twins::none || column == 0) return false;
    const int top = top_in(board, column);
    const int from = flaws_.twins_skipped == Flaws::Twins::top_brick ? top : 0;
    return column_of(board, column).substr(from) == column_of(board, column - 1).substr(from);
  }

  [[nodiscard]] bool may_aim_at(const Board& board, int column, unsigned used) const {
    if (is_twin(board, column)) return false;
    if (flaws_.each_column_once && (used >> column & 1) != 0) return false;
    return !flaws_.left_to_right || used >> column <= 1;
  }

  [[nodiscard]] int top_in(const Board& board, int column) const {
    int level = aimed_.top;
    while (level >= aimed_.bottom && board.cells[level][column] == 0) --level;
    return level >= aimed_.bottom ? level : -1;
  }

  [[nodiscard]] bool has_bomb_on_top(const Board& board) const {
    for (int column = 0; column < board.width; ++column) {
      const int level = top_in(board, column);
      if (level >= 0 && board.cells[level][column] > 1) return true;
    }
    return false;
  }

  struct Bomb {
    int level, column, power, depth;
  };

  /// Returns how many bricks it believes that it removed.
  int blast(Board& board, int level, int column) {
    queue_[0] = {level, column, std::exchange(board.cells[level][column], 0), 0};
    queued_ = removed_ = 1;
    for (next_ = 0; next_ < queued_; ++next_) {
      for (const Direction& direction : kDirections) {
        if (direction.side != flaws_.missing_direction) cast_ray(board, queue_[next_], direction);
      }
      if (flaws_.gravity == Gravity::during_chain) apply_gravity(board);
    }
    if (shot_bomb_stays()) {
      board.cells[level][column] = static_cast<std::uint8_t>(queue_[0].power);
      --removed_;
    }
    return removed_;
  }

  /// Call this after a blast, while its bombs are still in the queue.
  [[nodiscard]] bool shot_bomb_stays() const {
    const Bomb& shot = queue_[0];
    if (flaws_.shot_bomb == Flaws::ShotBomb::removed || shot.power == 1) return false;
    const auto hits_it = [&](const Bomb& bomb) {
      return (bomb.level == shot.level || bomb.column == shot.column) &&
             std::abs(bomb.level - shot.level) + std::abs(bomb.column - shot.column) < bomb.power;
    };
    return flaws_.shot_bomb == Flaws::ShotBomb::stays ||
           std::none_of(queue_.begin() + 1, queue_.begin() + queued_, hits_it);
  }

  void cast_ray(Board& board, const Bomb& bomb, const Direction& direction) {
    const int reach = std::min(bomb.power - 1 + flaws_.extra_reach, flaws_.longest_reach);
    for (int distance = 1; distance <= reach; ++distance) {
      const int level = bomb.level + distance * direction.up;
      const int column = bomb.column + distance * direction.right;
      if (level < 0 || level >= board.height || column < 0 || column >= board.width) return;
      if (!reached_.holds(level, column)) continue;
      const int power = std::exchange(board.cells[level][column], 0);
      if (power == 0) {
        if (flaws_.stops_at_gap) return;
        if (flaws_.counts_bombs_twice && is_waiting(level, column)) ++removed_;
        continue;
      }
      ++removed_;
      if (power + flaws_.extra_reach > 1 && bomb.depth < flaws_.chain_depth &&
          queued_ < flaws_.bombs_in_chain) {
        queue_[queued_++] = {level, column, flaws_.chains_inherit_power ? bomb.power : power,
                             bomb.depth + 1};
      }
      if (flaws_.stops_at_brick) return;
    }
  }

  [[nodiscard]] bool is_waiting(int level, int column) const {
    return std::any_of(queue_.begin() + next_ + 1, queue_.begin() + queued_, [&](const Bomb& bomb) {
      return bomb.level == level && bomb.column == column;
    });
  }

  void fall(Board& board, int shot_column, int shot_power) const {
    if (flaws_.gravity == Gravity::none) return;
    int reach = flaws_.gravity == Gravity::first_blast ? shot_power - 1 : kMaxSide;
    if (flaws_.gravity == Gravity::shot_column) reach = 0;
    for (int column = falling_.left; column <= falling_.right; ++column) {
      if (std::abs(column - shot_column) > reach) continue;
      int ground = falling_.bottom;
      bool fell = false;
      for (int level = ground; level <= falling_.top; ++level) {
        if (board.cells[level][column] == 0) {
          if (flaws_.gravity == Gravity::lowest_gap && fell) break;
          continue;
        }
        if (flaws_.gravity == Gravity::one_cell) ground = std::max(ground, level - 1);
        fell = fell || ground < level;
        std::swap(board.cells[ground++][column], board.cells[level][column]);
      }
    }
  }

  const Flaws& flaws_;
  Area reached_;
  Area falling_;
  Area aimed_;
  int best_ = Flaws::kPlenty;
  std::set<std::string> seen_;
  std::array<int, kMaxShots + 1> fewest_left_{};  ///< By the shots that are still to come.
  std::array<Bomb, std::size_t{kMaxSide} * kMaxSide> queue_{};
  int queued_ = 0;
  int next_ = 0;
  int removed_ = 0;
};

}  // namespace

int solve_flawed(const Board& board, const Flaws& flaws) {
  return FlawedSearch(board, flaws).best();
}

}  // namespace puzzlebench::bricks
