#include <algorithm>
#include <array>
#include <bit>

#include "puzzlebench/core/bricks/rules.hpp"
#include "puzzlebench/generators/bricks/parts.hpp"

// A shortcut gives a wrong answer only if it discards every best line of play. So these boards are
// small, to be run by the thousand, and are picked for having few best lines.

namespace puzzlebench::bricks {
namespace {

using File = std::vector<Board>;

/// Makes a board without floating bricks. It has few different powers, so that columns and
/// positions look alike.
Board piled(Range shots, Range width, Range height, Range power, Random& random) {
  const auto draw = [&](Range range) { return random.between(range.least, range.greatest); };
  Board board{.shots = draw(shots), .width = draw(width), .height = draw(height)};
  const int greatest = draw(power);
  const int bombs = random.between(kWhole / 8, kWhole * 5 / 8);
  const int lowest = random.below(board.height + 1);
  for (int column = 0; column < board.width; ++column) {
    for (int level = random.between(lowest, board.height) - 1; level >= 0; --level) {
      const int brick = random.chance(bombs) ? random.between(2, greatest) : 1;
      board.cells[level][column] = static_cast<std::uint8_t>(brick);
    }
  }
  return board;
}

int answer_with(Board board, int shots) {
  board.shots = shots;
  return shots == 0 ? count_bricks(board) : answer_to<Bricks>(board);
}

/// A bit for each column at which a best line starts.
unsigned best_openings(const Board& board, int answer) {
  unsigned openings = 0;
  for (int column = 0; column < board.width; ++column) {
    Board next = board;
    if (shoot(next, column) && answer_with(next, board.shots - 1) == answer)
      openings |= 1U << column;
  }
  return openings;
}

/// How many shots of a best line are the only ones that keep it best.
int forced_shots(Board board) {
  const int answer = answer_to<Bricks>(board);
  int forced = 0;
  for (; board.shots > 0 && count_bricks(board) > 0; --board.shots) {
    const unsigned openings = best_openings(board, answer);
    if (std::has_single_bit(openings)) ++forced;
    shoot(board, std::countr_zero(openings));
  }
  return forced;
}

/// Whether one random line of play leaves a brick.
bool can_be_spoiled(Board board, Random& random) {
  for (int shots = board.shots; shots > 0 && count_bricks(board) > 0;) {
    if (shoot(board, random.below(board.width))) --shots;
  }
  return count_bricks(board) > 0;
}

Board tiny(Random& random) { return piled({1, 4}, {2, 4}, {2, 5}, {2, 4}, random); }
Board small(Random& random) { return piled({3, 4}, {3, 5}, {4, 8}, {2, 3}, random); }
Board tall(Random& random) { return piled({3, 4}, {2, 4}, {8, kJudgeHeight}, {2, 5}, random); }
Board wide(Random& random) { return piled({2, 3}, {6, kJudgeWidth}, {2, 4}, {2, 4}, random); }

/// Makes a board at or near the judge's greatest size, with long blasts.
Board large(Random& random) {
  Board board = piled({1, 2}, {kJudgeWidth - 2, kJudgeWidth}, {kJudgeHeight - 2, kJudgeHeight},
                      {2, kMaxPower}, random);
  const int kept = random.between(1, 8);
  for (auto& row : board.cells) {
    for (std::uint8_t& brick : row) brick = brick > 1 && !random.one_in(kept) ? 1 : brick;
  }
  return board;
}

/// Columns that copy a neighbour or a mirror image, and then perhaps differ in one brick.
Board with_twins(Random& random) {
  Board board = piled({1, 4}, {3, 5}, {2, 6}, {2, 4}, random);
  const bool mirror = random.one_in(3);
  for (int column = 1; column < board.width; ++column) {
    if (!mirror && random.one_in(2)) continue;
    const int twin = mirror ? board.width - 1 - column : column - 1;
    for (auto& row : board.cells) row[column] = row[twin];
  }
  std::uint8_t& brick = board.cells[0][random.below(board.width)];
  if (brick != 0 && random.one_in(2)) brick = static_cast<std::uint8_t>(random.between(1, 4));
  return random.one_in(2) ? mirrored(board) : board;
}

/// One column hides a great bomb under bricks that are poor shots.
Board with_buried_bomb(Random& random) {
  Board board = piled({2, 4}, {4, 6}, {5, 8}, {2, 2}, random);
  const int column = random.below(board.width);
  const int top = top_level(board, column);
  const int level = std::max(top - (board.shots - 1), 0);
  for (int above = level; above <= top; ++above) board.cells[above][column] = 1;
  board.cells[level][column] = static_cast<std::uint8_t>(random.between(4, kMaxPower));
  return board;
}

File file_of(const auto& make) {
  File file(Bricks::judge.cases_per_file);
  std::ranges::generate(file, make);
  return file;
}

/// Fills a file. For each case it makes a few candidates, and keeps the one with the most forced
/// shots.
template <Board (*Make)(Random&), int Candidates>
File narrowest(Random& random) {
  return file_of([&] {
    Board best;
    for (int most = -1, candidate = 0; candidate < Candidates; ++candidate) {
      const Board board = Make(random);
      if (const int forced = forced_shots(board); forced > most) {
        most = forced;
        best = board;
      }
    }
    return best;
  });
}

template <Board (*Make)(Random&)>
File any(Random& random) {
  return file_of([&] { return Make(random); });
}

/// Makes boards with about as many shots as it takes to clear them, and which random play does not
/// clear.
File at_the_threshold(Random& random) {
  return file_of([&] {
    for (;;) {
      Board board = piled({1, 1}, {2, 4}, {2, 6}, {2, 5}, random);
      while (board.shots <= kJudgeShots && answer_to<Bricks>(board) > 0) ++board.shots;
      board.shots += random.pick(std::array{-1, 0, 1, 1, 2});
      if (board.shots >= 1 && board.shots <= kJudgeShots && can_be_spoiled(board, random))
        return board;
    }
  });
}

/// Each board is often the one before it with one thing changed, which a memo must not overlook.
File variations(Random& random) {
  Board board = small(random);
  return file_of([&] {
    const int column = random.below(board.width);
    switch (random.below(6)) {
      case 0: board = random.one_in(2) ? tiny(random) : small(random); break;
      case 1: board = mirrored(board); break;
      case 2: board.cells[0][column] = static_cast<std::uint8_t>(random.between(1, 4)); break;
      case 3: shoot(board, column); break;
      default: board.shots = random.between(1, kJudgeShots);
    }
    return board;
  });
}

}  // namespace

std::span<const Probe<Bricks>> probes() {
  static constexpr std::array<Probe<Bricks>, 10> kTable{{
      {"tiny boards that defeat rare shortcuts", rare_boards},
      {"boards that are only just cleared, or just not", at_the_threshold},
      {"columns that are alike", narrowest<with_twins, 3>},
      {"small boards with one best line of play", narrowest<small, 4>},
      {"the same board with one thing changed", variations},
      {"a great bomb is buried", any<with_buried_bomb>},
      {"tiny boards with one best line of play", narrowest<tiny, 3>},
      {"tall boards with one best line of play", narrowest<tall, 3>},
      {"wide boards with one best line of play", narrowest<wide, 2>},
      {"large boards and few shots", any<large>},
  }};
  return kTable;
}

}  // namespace puzzlebench::bricks
