#include <algorithm>

#include "puzzlebench/core/bricks/rules.hpp"
#include "puzzlebench/generators/bricks/parts.hpp"

namespace puzzlebench::bricks {
namespace {

Board without_columns(Board board, int first, int count) {
  for (auto& row : board.cells) {
    std::fill(std::shift_left(row.begin() + first, row.end(), count), row.end(), 0);
  }
  board.width -= count;
  return board;
}

Board without_levels(Board board, int first, int count) {
  auto& rows = board.cells;
  std::fill(std::shift_left(rows.begin() + first, rows.end(), count), rows.end(), DigitRow{});
  board.height -= count;
  return board;
}

/// Cuts a half from either end, then smaller parts, and at last each single line.
void add_cuts(const Board& board, int size, Board (*without)(Board, int, int),
              std::vector<Board>& boards) {
  const int spare = size - kJudgeLeastSide;
  for (int count = std::min(spare, size / 2); count > 1; count /= 2) {
    boards.push_back(without(board, size - count, count));
    boards.push_back(without(board, 0, count));
  }
  for (int line = size - 1; line >= 0 && spare > 0; --line) {
    boards.push_back(without(board, line, 1));
  }
}

/// Adds boards with one shot fewer, which is either dropped or already played.
void add_fewer_shots(Board board, std::vector<Board>& boards) {
  if (--board.shots == 0) return;
  boards.push_back(board);
  for (int column = 0; column < board.width; ++column) {
    if (Board played = board; shoot(played, column)) boards.push_back(played);
  }
}

/// Adds a board for each brick that `weaker` makes weaker. A board without floating bricks stays
/// so.
void add_weaker(const Board& board, int (*weaker)(int), std::vector<Board>& boards) {
  const bool settled = !has_floating_bricks(board);
  for (int level = board.height - 1; level >= 0; --level) {
    for (int column = 0; column < board.width; ++column) {
      const int power = board.cells[level][column];
      if (weaker(power) >= power) continue;
      Board& next = boards.emplace_back(board);
      next.cells[level][column] = static_cast<std::uint8_t>(weaker(power));
      if (settled) apply_gravity(next);
    }
  }
}

}  // namespace

void mutate(Board& board, const Settings& settings, Random& random) {
  const int greatest = std::max(settings[kPower].greatest, 1);
  const int column = random.below(board.width);
  const int top = top_level(board, column);
  const int power = random.one_in(2) ? 1 : random.between(1, greatest);
  const int kind = random.below(4);
  if (kind == 0 && top >= 0) {
    board.cells[top][column] = 0;
  } else if ((kind == 1 && top + 1 < board.height) || top < 0) {
    board.cells[top + 1][column] = static_cast<std::uint8_t>(power);
  } else {
    const int level = random.between(0, top);
    board.cells[level][column] = static_cast<std::uint8_t>(power);
  }
}

Board disguise(const Board& board, Random& random) {
  return random.one_in(2) ? mirrored(board) : board;
}

std::vector<Board> simpler(const Board& board) {
  std::vector<Board> boards;
  add_cuts(board, board.width, without_columns, boards);
  add_cuts(board, board.height, without_levels, boards);
  add_fewer_shots(board, boards);
  add_weaker(board, [](int) { return 0; }, boards);
  add_weaker(board, [](int) { return 1; }, boards);
  add_weaker(board, [](int power) { return power > 2 ? power - 1 : power; }, boards);
  return boards;
}

}  // namespace puzzlebench::bricks
