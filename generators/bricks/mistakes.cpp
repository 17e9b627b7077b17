#include <algorithm>
#include <ranges>

#include "puzzlebench/core/bricks/rules.hpp"
#include "puzzlebench/generators/bricks/flawed.hpp"
#include "puzzlebench/generators/bricks/parts.hpp"

namespace puzzlebench::bricks {
namespace {

using Side = Flaws::Side;
using Gravity = Flaws::Gravity;
using EmptyColumn = Flaws::EmptyColumn;
using Memo = Flaws::Memo;
using Twins = Flaws::Twins;
using Before = Leftover<Bricks>;

auto with(Flaws flaws) {
  return [flaws](const Board& board, const Before&) { return solve_flawed(board, flaws); };
}

/// Makes a mutant that correctly solves a board that `misread` has changed.
auto misreading(void (*misread)(Board&)) {
  return [misread](Board board, const Before&) {
    misread(board);
    return board.shots == 0 ? count_bricks(board) : answer_to<Bricks>(board);
  };
}

auto starting_at(int best) {
  return [best](const Board& board, const Before&) {
    return std::min(answer_to<Bricks>(board), best);
  };
}

/// Like `with`, for a flaw that shows only on a board with `count` bricks of at least this power.
/// Other boards go to the quicker, correct solver.
auto with_many(int count, int power, Flaws flaws) {
  return [=](const Board& board, const Before&) {
    const auto strong = std::ranges::count_if(board.cells | std::views::join,
                                              [&](int brick) { return brick >= power; });
    return strong < count ? answer_to<Bricks>(board) : solve_flawed(board, flaws);
  };
}

/// Counts the bricks of the previous board that this one did not overwrite.
int with_stale_cells(const Board& board, const Before& before) {
  const int answer = answer_to<Bricks>(board);
  if (before.instance == nullptr) return answer;
  Board stale = *before.instance;
  for (int level = std::max(0, stale.height - board.height); level < stale.height; ++level) {
    std::fill_n(stale.cells[level].begin(), board.width, 0);
  }
  return answer + count_bricks(stale);
}

int with_stale_best(const Board& board, const Before& before) {
  const int answer = answer_to<Bricks>(board);
  return before.instance == nullptr ? answer : std::min(answer, before.answer);
}

int with_stale_stop(const Board& board, const Before& before) {
  return before.instance != nullptr && before.answer == 0 && count_bricks(*before.instance) > 0
             ? count_bricks(board)
             : answer_to<Bricks>(board);
}

int with_zero_if_unscored(const Board& board, const Before& /*before*/) {
  const int best = solve_flawed(board, {.empty_column = EmptyColumn::skipped});
  return best == Flaws::kPlenty ? 0 : best;
}

int with_spare_shots_subtracted(Board board, const Before& /*before*/) {
  const int shots = board.shots;
  if (const int answer = answer_to<Bricks>(board); answer > 0) return answer;
  if (count_bricks(board) == 0) return -shots;
  board.shots = 1;
  while (answer_to<Bricks>(board) > 0) ++board.shots;
  return board.shots - shots;
}

}  // namespace

std::span<const Mistake<Bricks>> mistakes() {
  static const std::vector<Mistake<Bricks>> table{
      {"no-upward-blast", "blasts never go up", with({.missing_direction = Side::up})},
      {"no-downward-blast", "blasts never go down", with({.missing_direction = Side::down})},
      {"no-left-blast", "blasts never go left", with({.missing_direction = Side::left})},
      {"no-right-blast", "blasts never go right", with({.missing_direction = Side::right})},
      {"blast-too-long", "a brick of power p reaches p cells, not p-1", with({.extra_reach = 1})},
      {"blast-too-short", "a brick of power p reaches p-2 cells", with({.extra_reach = -1})},
      {"nine-as-eight", "no blast reaches more than 7 cells",
       with_many(1, kMaxPower, {.longest_reach = 7})},
      {"blast-misses-top", "blasts never hit the top row", with({.unreached_edge = Side::up})},
      {"blast-misses-bottom", "blasts never hit the bottom row",
       with({.unreached_edge = Side::down})},
      {"blast-misses-left", "blasts never hit the first column",
       with({.unreached_edge = Side::left})},
      {"blast-misses-right", "blasts never hit the last column",
       with({.unreached_edge = Side::right})},
      {"blast-stops-at-gap", "a blast ends at an empty cell", with({.stops_at_gap = true})},
      {"blast-stops-at-brick", "a blast ends at the first brick", with({.stops_at_brick = true})},
      {"no-chain", "bricks that are hit do not blast", with({.chain_depth = 0})},
      {"short-chain", "a chain ends after its second link", with({.chain_depth = 2})},
      {"inherited-power", "a bomb blasts with the power of the one that hit it",
       with({.chains_inherit_power = true})},
      {"small-queue", "the queue of a chain holds 100 bombs",
       with_many(100, 2, {.bombs_in_chain = 100})},
      {"counted-twice", "a bomb that two blasts hit is counted twice",
       with({.counts_bombs_twice = true})},

      {"no-gravity", "bricks never fall", with({.gravity = Gravity::none})},
      {"falls-one-cell", "a brick falls one cell at most", with({.gravity = Gravity::one_cell})},
      {"closes-one-gap", "only a column's lowest gap closes",
       with({.gravity = Gravity::lowest_gap})},
      {"falls-in-shot-column", "only the column that was shot falls",
       with({.gravity = Gravity::shot_column})},
      {"top-row-floats", "the top row never falls", with({.edge_that_never_falls = Side::up})},
      {"bottom-row-unfilled", "nothing falls into the bottom row",
       with({.edge_that_never_falls = Side::down})},
      {"last-column-floats", "the last column never falls",
       with({.edge_that_never_falls = Side::right})},

      {"greedy", "each shot is the one that removes most",
       [](const Board& board, const Before&) { return play_greedily(board); }},
      {"bombs-first", "a 1 is never shot while a bomb is on top", with({.bombs_first = true})},
      {"first-column-skipped", "the first column is never shot",
       with({.edge_never_aimed_at = Side::left})},
      {"last-column-skipped", "the last column is never shot",
       with({.edge_never_aimed_at = Side::right})},
      {"top-row-unseen", "a shot passes through the top row",
       with({.edge_never_aimed_at = Side::up})},
      {"bottom-row-unseen", "a shot never reaches the bottom row",
       with({.edge_never_aimed_at = Side::down})},
      {"each-column-once", "no column is shot twice", with({.each_column_once = true})},
      {"left-to-right", "shots are tried in rising column order only",
       with({.left_to_right = true})},
      {"empty-column-ends-loop", "the columns after an empty one are not tried",
       with({.empty_column = EmptyColumn::ends_the_loop})},
      {"cleared-early", "a board that is cleared with shots to spare is never scored",
       with({.empty_column = EmptyColumn::skipped})},
      {"board-not-restored", "backtracking does not undo a shot",
       with({.board_not_restored = true})},
      {"memo-by-heights", "boards whose columns have the same heights are taken to be equal",
       with({.memo = Memo::heights})},
      {"stops-at-one", "the search ends when one brick is left", with({.good_enough = 1})},

      {"one-shot-short", "N-1 shots are played", misreading([](Board& board) { --board.shots; })},
      {"one-shot-more", "N+1 shots are played", misreading([](Board& board) { ++board.shots; })},
      {"three-shots", "at most 3 shots are played",
       misreading([](Board& board) { board.shots = std::min(board.shots, kJudgeShots - 1); })},
      {"eleven-columns", "the board has room for 11 columns", misreading([](Board& board) {
         for (auto& row : board.cells) row[kJudgeWidth - 1] = 0;
       })},
      {"fourteen-rows", "the board has room for 14 rows",
       misreading([](Board& board) { board.cells[kJudgeHeight - 1] = {}; })},
      {"best-starts-at-99", "the best answer starts at 99", starting_at(99)},
      {"best-starts-at-178", "the best answer starts just too low", starting_at(178)},

      {"stale-best", "the best answer is not reset between cases", with_stale_best},
      {"stale-cells", "bricks of the previous case are counted", with_stale_cells},
      {"stale-stop", "a flag that ends the search at 0 is still set in the next case",
       with_stale_stop},

      {"early-clear-unscored",
       "only lines of exactly N hits are scored, and 0 is printed if there is none",
       with_zero_if_unscored, true},
      {"equal-columns-skipped", "a column that equals its neighbour is not shot",
       with({.twins_skipped = Twins::whole_column}), true},
      {"equal-tops-skipped", "a column with its neighbour's height and top brick is not shot",
       with({.twins_skipped = Twins::top_brick}), true},
      {"memo-by-count", "boards with equally many bricks are taken to be equal",
       with({.memo = Memo::bricks_left}), true},
      {"memo-by-columns", "shots at the same columns, in any order, are taken to be equal",
       with({.memo = Memo::columns_shot}), true},
      {"memo-without-shots", "a board that was seen before is skipped, even with more shots left",
       with({.memo = Memo::board_alone}), true},
      {"behind-is-pruned", "a line is dropped when another had fewer bricks after as many shots",
       with({.prunes_when_behind = true}), true},
      {"sides-swapped", "a blast's bounds check swaps W and H", with({.sides_swapped = true}),
       true},
      {"falls-near-shot", "only the columns that the first blast reaches fall",
       with({.gravity = Gravity::first_blast}), true},
      {"falls-during-chain", "bricks fall before a chain has ended",
       with({.gravity = Gravity::during_chain}), true},

      {"shot-bomb-stays", "a bomb that is shot blasts, but is never removed",
       with({.shot_bomb = Flaws::ShotBomb::stays}), false, kForHintsOnly},
      {"shot-bomb-stays-unless-hit", "a bomb that is shot is removed only if another blast hits it",
       with({.shot_bomb = Flaws::ShotBomb::stays_unless_hit}), false, kForHintsOnly},
      {"spare-shots-subtracted", "each shot that is left over takes 1 off, even below 0",
       with_spare_shots_subtracted, false, kForHintsOnly},
  };
  return table;
}

}  // namespace puzzlebench::bricks
