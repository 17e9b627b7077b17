#include <algorithm>
#include <array>

#include "puzzlebench/core/bricks/rules.hpp"
#include "puzzlebench/generators/bricks/parts.hpp"

namespace puzzlebench::bricks {
namespace {

using MaybeBoard = std::optional<Board>;

Board empty_board(Draft<Bricks>& draft) {
  Board board;
  board.shots = draft.draw(kShots);
  board.width = draft.draw(kWidth);
  board.height = draft.draw(kHeight);
  return board;
}

void fill_with(Board& board, const auto& power_at) {
  for (int level = 0; level < board.height; ++level) {
    for (int column = 0; column < board.width; ++column) {
      board.cells[level][column] = static_cast<std::uint8_t>(power_at(level, column));
    }
  }
}

/// Makes a board of independent cells. One random number decides a cell: 16 bits each for whether
/// it has a brick, whether that is a bomb, and its power.
Board scatter(Draft<Bricks>& draft) {
  Board board = empty_board(draft);
  const int fill = draft.draw(kFill);
  const int bombs = draft.draw(kBombs);
  const int power = draft.draw(kPower);
  const bool floats = draft.random.chance(draft.draw(kFloating));
  Random random = draft.random;
  for (int column = 0; column < board.width; ++column) {
    int top = 0;
    for (int level = 0; level < board.height; ++level) {
      const std::uint64_t bits = random.next();
      const auto part = [&](int shift, int bound) {
        return static_cast<int>(bits >> shift & 0xFFFF) * bound >> 16;
      };
      const int present = part(0, kWhole) < fill ? 1 : 0;
      const int bomb = part(16, kWhole) < bombs && power > 1 ? 1 : 0;
      const int extra = 1 + part(32, power - 1);
      board.cells[top][column] = static_cast<std::uint8_t>(present * (1 + bomb * extra));
      top += floats ? 1 : present;
    }
  }
  draft.random = random;
  return board;
}

MaybeBoard scattered(Draft<Bricks>& draft) { return scatter(draft); }

/// A full board of 1s, and a walk from its top on which each bomb just reaches the next.
MaybeBoard chain(Draft<Bricks>& draft) {
  Board board = empty_board(draft);
  fill_with(board, [](int, int) { return 1; });
  const int greatest = draft.draw(kPower);
  Random& random = draft.random;

  Board unhit = board;  // A bomb in an earlier blast would cut the chain short.
  int level = board.height - 1;
  int column = random.below(board.width);
  constexpr std::array<std::array<int, 2>, 4> kDirections{{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}};
  // The walk ends after this many failed steps in a row, by when it has few left to try.
  constexpr int kMostMisses = 64;
  for (int misses = 0; misses < kMostMisses && greatest > 1; ++misses) {
    const int power = random.between(2, greatest);
    const auto [up, right] = random.pick(kDirections);
    const int to_level = level + up * (power - 1);
    const int to_column = column + right * (power - 1);
    if (to_level < 0 || to_level >= board.height || to_column < 0 || to_column >= board.width ||
        unhit.cells[to_level][to_column] == 0) {
      continue;
    }
    board.cells[level][column] = unhit.cells[level][column] = static_cast<std::uint8_t>(power);
    detonate(unhit, level, column);
    level = to_level;
    column = to_column;
    misses = 0;
  }
  // The chain must hit at least a third of the bricks.
  if (greatest > 1 && 3 * count_bricks(unhit) > 2 * count_bricks(board)) return std::nullopt;
  return board;
}

MaybeBoard greedy_trap(Draft<Bricks>& draft) {
  const Board board = scatter(draft);
  const int greedy = play_greedily(board);
  if (greedy == 0 || draft.answer(board) == greedy) return std::nullopt;
  return board;
}

MaybeBoard exact(Draft<Bricks>& draft) {
  const Board board = scatter(draft);
  Board one_fewer = board;
  --one_fewer.shots;
  // With many shots, greedy play rejects most boards far sooner than a search does.
  if (board.shots > kJudgeShots && play_greedily(one_fewer) == 0) return std::nullopt;
  const int left = board.shots == 1 ? count_bricks(board) : draft.answer(one_fewer);
  if (left == 0 || draft.answer(board) != 0) return std::nullopt;
  return board;
}

constexpr int kEdgeShapes = 14;

/// One cell of an edge case. Some shapes single out the column `chosen`.
int edge_cell(std::uint64_t shape, const Board& board, int chosen, int level, int column,
              Random& random) {
  const auto where = [](bool condition, int power) { return condition ? power : 0; };
  const auto any_where = [&](bool condition, int most) {
    return condition ? random.between(1, most) : 0;
  };
  const auto nine_among_ones = [&](int its_level, int its_column) {
    return level == its_level && column == its_column ? kMaxPower : 1;
  };
  const int last = board.width - 1;
  switch (shape) {
    case 0: return 0;
    case 1: return 1;
    case 2: return kMaxPower;
    case 3: return random.between(1, kMaxPower);
    case 4: return any_where(level == 0 && column == chosen, kMaxPower);   // One brick.
    case 5: return where(level * board.width + column <= board.shots, 1);  // One will be left.
    case 6: return where(column == last, 1);
    case 7: return where(column == 0, 1);
    case 8: return any_where(column % 2 == chosen % 2, 3);  // Empty columns.
    case 9: return any_where(column == 0 || column == last, kMaxPower);
    case 10: return any_where(level == 0, 2);
    case 11: return 2;
    case 12: return nine_among_ones(board.height - 1, chosen);
    default:  // A bomb that only the last shot can reach.
      return nine_among_ones(std::max(0, board.height - board.shots), last);
  }
}

/// Makes each shape in turn, at each of the eight combinations of least and greatest sizes.
MaybeBoard edge(Draft<Bricks>& draft) {
  const auto limit = [&](std::size_t parameter, int bit) {
    const Range range = draft.settings[parameter];
    return (draft.index >> bit & 1) != 0 ? range.greatest : range.least;
  };
  Board board{.shots = limit(kShots, 2), .width = limit(kWidth, 0), .height = limit(kHeight, 1)};
  const int chosen = draft.random.below(board.width);
  fill_with(board, [&](int level, int column) {
    return edge_cell(draft.index / 8 % kEdgeShapes, board, chosen, level, column, draft.random);
  });
  return board;
}

}  // namespace

int play_greedily(Board board) {
  for (int shot = 0; shot < board.shots; ++shot) {
    Board best = board;
    for (int column = 0; column < board.width; ++column) {
      Board next = board;
      shoot(next, column);
      if (count_bricks(next) < count_bricks(best)) best = next;
    }
    board = best;
  }
  return count_bricks(board);
}

std::span<const Family<Bricks>> families() {
  static constexpr std::array<Family<Bricks>, 6> kTable{{
      {"random", "independent cells: a bit of everything",
       "shots=4 width=12 height=15 fill=0.3..1 bombs=0..0.3 power=9 floating=0", scattered, true,
       nullptr, warn_of_weak_bombs},
      {"sparse", "a few weak bombs among 1s: no early stop, so the whole tree is searched",
       "shots=4 width=12 height=15 fill=0.8..1 bombs=0.05..0.2 power=3", scattered, false, nullptr,
       warn_of_weak_bombs},
      {"chain", "each bomb just reaches the next: deep recursion and exact blast lengths",
       "shots=4 width=12 height=15 power=3", chain, false, refuse_chain},
      {"greedy-trap", "always taking the shot that removes most leaves too many bricks",
       "shots=4 width=12 height=15 fill=0.5..1 bombs=0.1..0.4 power=4", greedy_trap, false,
       refuse_greedy_trap, warn_of_weak_bombs},
      {"exact", "cleared by N shots and not by N-1: early exits and the last level of the search",
       "shots=4 width=12 height=15 fill=0.1..1 bombs=0..1 power=2..9", exact, false, refuse_exact,
       warn_of_exact},
      {"edge", "empty, full, all 1s, all 9s, empty columns, one brick left; at each size limit",
       "shots=1..4 width=2..12 height=2..15", edge},
  }};
  return kTable;
}

}  // namespace puzzlebench::bricks
