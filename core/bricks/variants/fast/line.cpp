#include "puzzlebench/core/bricks/variants/fast/line.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

#include "puzzlebench/core/bricks/rules.hpp"

namespace puzzlebench::bricks {
namespace {

/// Plays a line on `board`, and returns its shots.
Shots play(const BestLine& line, Board& board, Ideas ideas) {
  Shots shots;
  const auto fire = [&](int column) {
    const int level = top_level(board, column);
    assert(level >= 0);
    const int power = board.cells[level][column];
    shoot(board, column);
    shots.push(column);
    return power;
  };
  for (Word move = 0; move < line.moves; ++move) {
    const auto column = static_cast<int>(line.path >> (60 - 4 * move) & 15);
    const bool single = !ideas.dig || (move == 0 && has_floating_bricks(board));
    while (fire(column) == 1 && !single) {
    }
  }
  for (int column = 0; column < board.width; ++column) {
    while (shots.size() < board.shots && top_level(board, column) >= 0) fire(column);
  }
  return shots;
}

}  // namespace

Shots shots_of(const BestLine& line, Board board, Ideas ideas) { return play(line, board, ideas); }

void report_to(Search<Shots>& search, BestLine& line, const Board& board, Ideas ideas) {
  const auto left = static_cast<int>(line.left);
  if (!search.wants_solution()) {
    search.offer(left, {});
  } else if (left < search.best()) {
    // A line that is not optimal may leave fewer bricks than its score, if a spare shot hits a
    // bomb.
    Board after = board;
    const Shots shots = play(line, after, ideas);
    search.offer(count_bricks(after), shots);
  }
  search.add_work(std::exchange(line.blasts, 0));
}

// Floor: bricks never change columns. A bomb of reach r takes at most 2r bricks from its own column
// and one from each other within r. What a column holds beyond that, only shots can remove.
int fewest_left(const Board& board) {
  std::array<int, kMaxSide> spared{};
  for (int level = 0; level < board.height; ++level) {
    for (int column = 0; column < board.width; ++column) {
      const int reach = board.cells[level][column] - 1;
      if (reach < 0) continue;
      spared[column] += 2 - 2 * reach;
      const int last = std::min(column + reach, board.width - 1);
      for (int other = std::max(column - reach, 0); other <= last; ++other) --spared[other];
    }
  }
  int left = -board.shots;
  for (const int bricks : spared) left += std::max(bricks, 0);
  return std::max(left, 0);
}

}  // namespace puzzlebench::bricks
