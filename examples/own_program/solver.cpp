// A brick-breaking solver that splits each board's first shots among OpenMP's threads. It needs
// nothing of puzzlebench: it reads the judge's format on standard input, and prints "#CASE ANSWER".
// docs/own-program.md measures it.

#include <algorithm>
#include <array>
#include <iostream>
#include <utility>

namespace {

constexpr int kMaxSide = 16;

struct Board {
  int width = 0;
  int height = 0;
  int bricks = 0;
  std::array<std::array<char, kMaxSide>, kMaxSide> columns{};  // Powers, from the bottom up.
};

void detonate(Board& board, int x, int y) {
  if (x < 0 || x >= board.width || y < 0 || y >= board.height) return;
  const char power = std::exchange(board.columns[x][y], 0);
  if (power > 0) --board.bricks;
  for (int reach = 1; reach < power; ++reach) {
    detonate(board, x - reach, y);
    detonate(board, x + reach, y);
    detonate(board, x, y - reach);
    detonate(board, x, y + reach);
  }
}

void apply_gravity(Board& board) {
  for (int x = 0; x < board.width; ++x) {
    auto& column = board.columns[x];
    for (int y = 0, ground = 0; y < board.height; ++y) {
      if (column[y] != 0) std::swap(column[y], column[ground++]);
    }
  }
}

/// The fewest bricks that can be left, if the first of the shots goes into column `x`.
int fewest_left(Board board, int x, int shots) {
  int top = board.height - 1;
  while (top >= 0 && board.columns[x][top] == 0) --top;
  if (top < 0) return board.bricks;
  detonate(board, x, top);
  apply_gravity(board);
  int fewest = board.bricks;
  for (int next = 0; next < board.width && shots > 1 && fewest > 0; ++next)
    fewest = std::min(fewest, fewest_left(board, next, shots - 1));
  return fewest;
}

int solve(const Board& board, int shots) {
  int fewest = board.bricks;
#pragma omp parallel for schedule(dynamic) reduction(min : fewest)
  for (int x = 0; x < board.width; ++x) fewest = std::min(fewest, fewest_left(board, x, shots));
  return fewest;
}

Board read_board() {
  Board board;
  std::cin >> board.width >> board.height;
  for (int y = board.height - 1; y >= 0; --y) {
    for (int x = 0, power = 0; x < board.width && std::cin >> power; ++x) {
      board.columns[x][y] = static_cast<char>(power);
      if (power > 0) ++board.bricks;
    }
  }
  return board;
}

}  // namespace

int main() {
  std::ios::sync_with_stdio(false);
  int cases = 0;
  std::cin >> cases;
  for (int number = 1, shots = 0; number <= cases && std::cin >> shots; ++number)
    std::cout << '#' << number << ' ' << solve(read_board(), shots) << '\n';
}
