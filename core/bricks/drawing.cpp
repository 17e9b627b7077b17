#include <fmt/format.h>

#include "puzzlebench/core/bricks/bricks.hpp"
#include "puzzlebench/core/bricks/rules.hpp"
#include "puzzlebench/core/text/picture.hpp"

namespace puzzlebench {

using namespace bricks;

namespace {

constexpr int kNoShot = -1;

/// The board under its column numbers. Bricks that `after` lacks stand in brackets.
Picture draw_board(const Board& board, const Board& after, int shot, Ink ink) {
  Picture picture(1);
  for (int column = 0; column < board.width; ++column) {
    picture[0] += column == shot ? highlight(" v ", ink) : fmt::format("{:>2} ", column);
  }
  picture.emplace_back(3 * static_cast<std::size_t>(board.width), '-');
  for (int level = board.height - 1; level >= 0; --level) {
    std::string& line = picture.emplace_back();
    for (int column = 0; column < board.width; ++column) {
      const int power = board.cells[level][column];
      if (power == 0) {
        line += " . ";
      } else if (after.cells[level][column] == 0) {
        line += highlight(fmt::format("[{}]", power), ink);
      } else {
        line += fmt::format(" {} ", power);
      }
    }
  }
  return picture;
}

}  // namespace

std::string Bricks::size_label(const Board& board) {
  return fmt::format("N={} W={} H={}", board.shots, board.width, board.height);
}

std::string Bricks::draw(const Board& board) {
  return side_by_side({draw_board(board, board, kNoShot, Ink::plain)});
}

std::string Bricks::draw_solution(const Board& board, const Shots& shots, Ink ink) {
  std::vector<Picture> steps;
  Board now = board;
  for (const int column : shots) {
    Board blasted = now;
    const int level = top_level(now, column);
    if (level >= 0) detonate(blasted, level, column);
    Picture& step = steps.emplace_back(draw_board(now, blasted, column, ink));
    step.insert(step.begin(),
                {fmt::format("shot {}: column {}", steps.size(), column),
                 fmt::format("removes {}", count_bricks(now) - count_bricks(blasted))});
    shoot(now, column);
  }
  Picture& end = steps.emplace_back(draw_board(now, now, kNoShot, ink));
  end.insert(end.begin(), {"at the end", fmt::format("{} left", count_bricks(now))});
  return side_by_side(steps);
}

}  // namespace puzzlebench
