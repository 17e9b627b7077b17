#include "puzzlebench/generators/maze/flawed.hpp"

#include <algorithm>
#include <bit>
#include <span>

#include "puzzlebench/core/search/search.hpp"

#include "puzzlebench/generators/maze/parts.hpp"

namespace puzzlebench::maze {
namespace {

using Cube = std::array<Layer, kMaxSide>;
using Visit = FunctionRef<bool(const Stacking&, int)>;

class FlawedSearch {
 public:
  FlawedSearch(const Layers& layers, const Flaws& flaws, Visit visit)
      : layers_(layers),
        flaws_(flaws),
        side_(layers.side),
        visit_(visit),
        cube_{.side = layers.side} {
    for (int step = 0; step < std::ssize(kSteps); ++step) {
      const bool missing = step == flaws.missing_step || (flaws.never_steps_back && step >= 3);
      allowed_[step] = missing ? 0 : ~Layer{0};
    }
    for (int layer = 0; layer < side_; ++layer) {
      for (int turn = 0; turn < kTurns; ++turn) {
        plates_[layer][turn] = flaws.turn(layers.open[layer], side_, turn);
        const auto alike = [&](Layer earlier) {
          return ((earlier ^ plates_[layer][turn]) & flaws.turns_told_by) == 0;
        };
        skipped_[layer][turn] = flaws.turns_told_by != 0 &&
                                std::ranges::any_of(std::span(plates_[layer]).first(turn), alike);
      }
    }
    const int last = side_ - 1;
    exits_ = flaws.any_far_corner ? corners_of(side_) : cell(last, last);
  }

  /// Tries everything on top of `level` plates. A path can enter the next only at `entries`.
  bool stack(int level, unsigned used, Layer entries) {
    if (level == kMaxSide || (level > 0 && level == side_)) return finish(level - 1);
    for (int layer = 0; layer < side_; ++layer) {
      if ((used >> layer & 1) != 0 && !flaws_.reuses_layers) continue;
      for (int turn = 0; turn < flaws_.turns; ++turn) {
        stacking_.order[level] = static_cast<std::uint8_t>(layer);
        stacking_.turns[level] = static_cast<std::uint8_t>(turn);
        cube_.open[level] = plates_[layer][turn] | taken_as_open(level);
        if ((cube_.open[level] & entries) == 0 || skipped_[layer][turn]) continue;
        if (!stack(level + 1, used | 1U << layer, level + 1 < side_ ? reach(level) : 0))
          return false;
      }
    }
    return true;
  }

 private:
  [[nodiscard]] Layer taken_as_open(int level) const {
    if (level == 0 && flaws_.entrance_unchecked) return kEntrance;
    return level == side_ - 1 && flaws_.exit_unchecked ? exits_ : 0;
  }

  [[nodiscard]] Layer around(Layer cells) const {
    const Layer right = cells << 1 & ~kFirstColumn & allowed_[2];
    const Layer left = (cells & ~kFirstColumn) >> 1 & allowed_[5];
    const Layer row = flaws_.diagonal_steps ? cells | left | right : cells;
    Layer next = left | right | (row << 8 & allowed_[1]) | (row >> 8 & allowed_[4]);
    if (flaws_.rows_wrap) {
      const int to_next_row = 8 - (side_ - 1);
      next |= (cells << to_next_row & kFirstColumn) | (cells & kFirstColumn) >> to_next_row;
    }
    return next;
  }

  /// Adds the cells one move further, up to level `top`. Returns whether there were any.
  bool spread(const Cube& open, int top, Cube& reached) const {
    Layer below = 0;
    Layer fresh = 0;
    for (int level = 0; level <= top; ++level) {
      const Layer before = reached[level];
      const Layer above = level < top ? reached[level + 1] : 0;
      reached[level] |=
          (around(before) | (below & allowed_[0]) | (above & allowed_[3])) & open[level];
      fresh |= reached[level] ^ before;
      below = before;
    }
    return fresh != 0;
  }

  [[nodiscard]] Layer reach(int top) const {
    Cube reached{kEntrance};
    while (spread(cube_.open, top, reached)) {
    }
    return reached[top];
  }

  [[nodiscard]] bool overflows(const Cube& reached) const {
    if (flaws_.cells_in_queue == Flaws::kPlenty) return false;
    int cells = 0;
    for (const Layer layer : reached) cells += std::popcount(layer);
    return cells > flaws_.cells_in_queue;
  }

  bool finish(int top) {
    if ((cube_.open[top] & exits_) == 0) return true;
    if (flaws_.tries != nullptr && !flaws_.tries(stacking_, layers_)) return true;
    const Cube open = flaws_.sees != nullptr ? flaws_.sees(cube_).open : cube_.open;
    Cube reached{kEntrance};
    for (int moves = 1; spread(open, top, reached) && !overflows(reached); ++moves) {
      if ((reached[top] & exits_) != 0) return visit_(stacking_, moves);
    }
    return true;
  }

  const Layers& layers_;
  const Flaws& flaws_;
  int side_;
  Visit visit_;
  std::array<Layer, kSteps.size()> allowed_{};
  std::array<std::array<Layer, kTurns>, kMaxSide> plates_{};
  std::array<std::array<bool, kTurns>, kMaxSide> skipped_{};
  Layer exits_ = 0;
  Layers cube_;
  Stacking stacking_;
};

}  // namespace

void for_each_path(const Layers& layers, const Flaws& flaws, Visit visit) {
  FlawedSearch(layers, flaws, visit).stack(0, 0, kEntrance);
}

int solve_flawed(const Layers& layers, const Flaws& flaws) {
  const bool short_cuts = flaws.diagonal_steps || flaws.rows_wrap || flaws.any_far_corner;
  const int enough = std::max(flaws.good_enough, short_cuts ? 0 : direct_length(layers.side));
  int best = flaws.initial_best;
  for_each_path(layers, flaws, [&](const Stacking& /*stacking*/, int moves) {
    best = std::min(best, moves);
    return best > enough;
  });
  return best == flaws.initial_best ? kNoSolution : best;
}

}  // namespace puzzlebench::maze
