// The reference's search, with the two pruning rules that most people think of.

#include "puzzlebench/core/bricks/rules.hpp"
#include "puzzlebench/core/bricks/variants/openings.hpp"
#include "puzzlebench/core/bricks/variants/variants.hpp"

namespace puzzlebench::bricks {
namespace {

/// Tries `column` as the next shot, then the rest of `opening`, and then every column.
void try_shot(const Board& board, int column, const Shots& opening, Shots& shots,
              Search<Shots>& search, WorkMeter& work) {
  // Nothing beats an empty board.
  if (search.stopped()) return;
  // A shot at an empty column could as well be the last one, and there any brick is a better aim.
  if (top_level(board, column) < 0) return;

  Board next = board;
  shoot(next, column);
  work.add();
  shots.push(column);
  const int left = count_bricks(next);
  if (left == 0 || shots.size() == board.shots) {
    search.offer(left, shots);
  } else if (shots.size() < opening.size()) {
    try_shot(next, opening[shots.size()], opening, shots, search, work);
  } else {
    for (int aim = 0; aim < board.width; ++aim) try_shot(next, aim, opening, shots, search, work);
  }
  shots.pop();
}

}  // namespace

void solve_pruned(const Board& board, Search<Shots>& search) {
  if (count_bricks(board) == 0) return search.offer(0, {});
  for_each_opening(board, search, [&](const Shots& opening, WorkMeter& work) {
    Shots shots;
    try_shot(board, opening[0], opening, shots, search, work);
  });
}

}  // namespace puzzlebench::bricks
