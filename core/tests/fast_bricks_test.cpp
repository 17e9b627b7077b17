// The rules of bricks `fast` that small boards solved alone do not reach, and its table.

#include <map>

#include "arbitrary.hpp"
#include "fixed_instances.hpp"
#include "puzzlebench/core/bricks/variants/fast/table.hpp"
#include "support.hpp"

namespace puzzlebench::bricks {
namespace {

using testing::any_int;
using testing::attains;
using testing::full_board;

/// Tries every shot, a whole round at a time so that equal boards can be merged.
int exhaustive_answer(const Board& start) {
  std::map<decltype(Board::cells), Board> boards{{start.cells, start}};
  for (int shot = 0; shot < start.shots; ++shot) {
    for (const auto& [cells, board] : std::exchange(boards, {})) {
      for (int column = 0; column < board.width; ++column) {
        Board next = board;
        shoot(next, column);
        boards.emplace(next.cells, next);
      }
    }
  }
  int least = count_bricks(start);
  for (const auto& [cells, board] : boards) least = std::min(least, count_bricks(board));
  return least;
}

/// Many weak bombs, which many lines set off alike, and too few shots to clear them.
Board deep_board(unsigned seed) {
  std::mt19937 random(seed);
  const auto width = static_cast<int>(3 + seed % 4);
  Board board{.shots = 13 - width, .width = width, .height = static_cast<int>(10 + random() % 7)};
  const auto bombs = 15 + random() % 26;
  const auto strong = random() % 4 == 0 ? 3 + random() % 7 : 2;
  for (int at = 0; at < width * board.height; ++at) {
    const auto power = random() % 8 == 0 ? strong : 2;
    board.cells[at / width][at % width] =
        static_cast<std::uint8_t>(random() % 100 < bombs ? power : 1);
  }
  if (seed % 7 == 0) board.cells[board.height - 2][0] = 0;
  return board;
}

/// Room for a few dozen positions.
constexpr std::size_t kTinyTable = 28 << 10;

struct Runner final : TaskRunner {
  bool splits = false;
  bool out_of_time = false;
  std::size_t table = kTableBytes;

  [[nodiscard]] bool has_idle_worker() const override { return splits; }
  [[nodiscard]] bool cancelled() const override { return out_of_time; }
  [[nodiscard]] std::size_t table_bytes() const override { return table; }
};

Outcome<Shots> outcome_of(Ideas ideas, const Board& board, Runner runner = {}) {
  Search<Shots> search(0, runner, Detail::solution, kNever);
  solve_with(ideas, board, search);
  return search.outcome();
}

TEST(DeepBricks, EachIdeaIsExactWithAnyTableAndSplitting) {
  for (unsigned seed = 0; seed < 48; ++seed) {
    const Board board = deep_board(seed);
    SCOPED_TRACE(to_text<Bricks>({&board, 1}));
    const int answer = exhaustive_answer(board);
    Runner runner;
    runner.splits = seed / 4 % 2 == 0;
    runner.table = seed % 3 == 0 ? kTinyTable : kTableBytes;
    const Ideas all{.stride = 1};
    EXPECT_TRUE(attains<Bricks>(board, outcome_of(all, board, runner), answer));
    for (const auto& [name, idea] : kIdeas) {
      Ideas rest = all;
      rest.*idea = false;
      EXPECT_TRUE(attains<Bricks>(board, outcome_of(rest, board, runner), answer)) << "no " << name;
    }
  }
}

RC_GTEST_PROP(DeepBricks, NoLineGetsBelowTheFloor, ()) {
  const Board board = testing::any_board(300);
  RC_ASSERT(fewest_left(board) <= exhaustive_answer(board));
}

// These are too wide for exhaustive search, and wide boards are where one-order meets the table.
RC_GTEST_PROP(SplitSearchOfBricks, ThreadsThatShareATableFindWhatPlainDiggingDoes, ()) {
  const Board board = full_board(any_int(0, 1 << 30), 7, kMaxSide, any_int(4, 8), any_int(2, 3));
  Ideas digging;
  for (const auto& idea : kIdeas) digging.*idea.value = idea.value == &Ideas::dig;
  const Variant<Bricks> eager{.solve = [](const Board& instance, Search<Shots>& search) {
    solve_with({.stride = 2}, instance, search);
  }};
  const Plan plan{.schedule = Schedule::search,
                  .detail = Detail::solution,
                  .table_bytes = any_int(0, 2) == 0 ? kTinyTable : kTableBytes};
  const Workers workers(3);
  RC_ASSERT(attains<Bricks>(board, solve_all<Bricks>(eager, {&board, 1}, workers, plan)[0],
                            outcome_of(digging, board).answer));
}

RC_GTEST_PROP(SweptBricks, ASolutionDoesNotDependOnTheOtherBoards, ()) {
  std::vector<Board> boards = testing::any_instances<Bricks>(20);
  for (Board& board : boards) board.shots = any_int(1, kJudgeShots);
  std::vector<Outcome<Shots>> together(boards.size());
  sweep_with({}, boards, together, Detail::solution);
  for (std::size_t at = 0; at < boards.size(); ++at) {
    Outcome<Shots> alone;
    sweep_with({}, {&boards[at], 1}, {&alone, 1}, Detail::solution);
    RC_ASSERT(attains<Bricks>(boards[at], together[at], answer_to<Bricks>(boards[at])));
    RC_ASSERT(std::ranges::equal(alone.solution, together[at].solution));
  }
}

void expect_to_save_work(bool Ideas::* idea, const Board& board) {
  Ideas without;
  without.*idea = false;
  const Outcome<Shots> slow = outcome_of(without, board);
  const Outcome<Shots> quick = outcome_of({}, board);
  EXPECT_TRUE(attains<Bricks>(board, quick, slow.answer));
  EXPECT_LT(quick.work, slow.work * 3 / 4);
}

TEST(DeepBricks, TheTableAndTheVolleySaveWork) {
  expect_to_save_work(&Ideas::table, full_board(3, 10, 16, 16));
  expect_to_save_work(&Ideas::volley, full_board(3, 10, 16, 16));
}

TEST(DeepBricks, TheBeamClearsABoardSooner) {
  expect_to_save_work(&Ideas::beam, full_board(38, 16, 16, 16, 6));
}

TEST(DeepBricks, AnExpiredSearchHasASolutionAndABound) {
  Board board = full_board(1, 12, 16, 16, 2);
  for (auto& row : board.cells) std::fill_n(row.begin(), 3, 1);
  Runner runner;
  runner.out_of_time = true;
  const Outcome<Shots> outcome = outcome_of({}, board, runner);
  EXPECT_FALSE(outcome.proven);
  EXPECT_EQ(Bricks::replay(board, outcome.solution), outcome.answer);
  EXPECT_GE(outcome.lower_bound, 2 * 16 - 12);  // No blast reaches the first two columns.
  EXPECT_LE(outcome.lower_bound, outcome_of({}, board).answer);
}

/// The moves that are left to one visit. Every position is given the same hash, if asked.
Word claim(Table& table, Word position, Word shots, Word moves, bool collide = false) {
  Visits visits{.shots = {shots}, .moves = {moves}, .lanes = 1};
  visits.positions[7][0] = position;
  const auto in_use = table.use();
  table.prepare(visits);
  if (collide) visits.hashes[0] = 0;
  table.claim(visits);
  return visits.moves[0];
}

TEST(BricksTable, AMoveIsClaimedOnceUnlessThereAreMoreShots) {
  Table table(8, kTableBytes);
  EXPECT_EQ(claim(table, 1, 5, 0b011), 0b011);
  EXPECT_EQ(claim(table, 1, 5, 0b110), 0b100);
  EXPECT_EQ(claim(table, 1, 4, 0b1111), 0);
  EXPECT_EQ(claim(table, 1, 6, 0b111), 0b111);
}

TEST(BricksTable, PositionsWithOneHashAreToldApart) {
  Table table(8, kTableBytes);
  EXPECT_EQ(claim(table, 1, 5, 1, true), 1);
  EXPECT_EQ(claim(table, 2, 5, 1, true), 1);
  EXPECT_EQ(claim(table, 1, 5, 1, true), 0);
}

TEST(BricksTable, ItStartsEmptyAndKeepsDeepPositionsWithinItsCap) {
  for (const std::size_t cap : {std::size_t{0}, kTinyTable, std::size_t{1} << 20}) {
    Table table(8, cap);
    EXPECT_EQ(table.bytes(), 0);
    claim(table, 0, 9, 1);
    for (Word position = 1; position < 30'000; ++position) claim(table, position, 3, 1);
    EXPECT_LE(table.bytes(), cap);
    EXPECT_GE(table.bytes(), cap / 2);
    EXPECT_EQ(claim(table, 0, 9, 1), cap == 0 ? 1 : 0);
  }
}

}  // namespace
}  // namespace puzzlebench::bricks
