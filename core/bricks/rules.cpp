#include "puzzlebench/core/bricks/rules.hpp"

#include <algorithm>
#include <utility>

namespace puzzlebench::bricks {

int count_bricks(const Board& board) {
  int count = 0;
  for (int level = 0; level < board.height; ++level) {
    for (int column = 0; column < board.width; ++column) {
      if (board.cells[level][column] != 0) ++count;
    }
  }
  return count;
}

int top_level(const Board& board, int column) {
  int level = board.height - 1;
  while (level >= 0 && board.cells[level][column] == 0) --level;
  return level;
}

void detonate(Board& board, int level, int column) {
  const int power = std::exchange(board.cells[level][column], 0);
  for (int distance = 1; distance < power; ++distance) {
    if (level - distance >= 0) detonate(board, level - distance, column);
    if (level + distance < board.height) detonate(board, level + distance, column);
    if (column - distance >= 0) detonate(board, level, column - distance);
    if (column + distance < board.width) detonate(board, level, column + distance);
  }
}

void apply_gravity(Board& board) {
  for (int column = 0; column < board.width; ++column) {
    int ground = 0;
    for (int level = 0; level < board.height; ++level) {
      const std::uint8_t power = std::exchange(board.cells[level][column], 0);
      if (power != 0) board.cells[ground++][column] = power;
    }
  }
}

bool has_floating_bricks(const Board& board) {
  Board fallen = board;
  apply_gravity(fallen);
  return fallen != board;
}

Board mirrored(Board board) {
  for (auto& row : board.cells) std::reverse(row.begin(), row.begin() + board.width);
  return board;
}

bool shoot(Board& board, int column) {
  const int level = top_level(board, column);
  if (level < 0) return false;
  detonate(board, level, column);
  apply_gravity(board);
  return true;
}

}  // namespace puzzlebench::bricks
