// The rules of bricks `fast` that small boards solved alone do not reach, and its table.

#include <chrono>
#include <latch>
#include <map>
#include <thread>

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
constexpr std::size_t kTinyTable = 4 << 10;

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

Ideas only(std::initializer_list<bool Ideas::*> chosen) {
  Ideas ideas{.steps_between_checks = 1, .checks_in_short_search = 0};
  for (const auto& idea : kIdeas) ideas.*idea.value = std::ranges::count(chosen, idea.value) > 0;
  return ideas;
}

TEST(DeepBricks, EachIdeaIsExactWithAnyTableAndSplitting) {
  for (unsigned seed = 0; seed < 48; ++seed) {
    const Board board = deep_board(seed);
    SCOPED_TRACE(to_text<Bricks>({&board, 1}));
    const int answer = exhaustive_answer(board);
    Runner runner;
    runner.splits = seed / 4 % 2 == 0;
    runner.table = seed % 3 == 0 ? kTinyTable : kTableBytes;
    const Ideas all{.steps_between_checks = 1, .checks_in_short_search = seed % 5 == 0 ? 8U : 0U};
    EXPECT_TRUE(attains<Bricks>(board, outcome_of(all, board, runner), answer));
    for (const auto& [name, idea] : kIdeas) {
      if (idea == &Ideas::sweep) continue;  // It has no part in the search of one board.
      Ideas rest = all;
      rest.*idea = false;
      EXPECT_TRUE(attains<Bricks>(board, outcome_of(rest, board, runner), answer)) << "no " << name;
    }
  }
}

// A bound that is too high does harm only if it cuts every optimal line, and then only once the
// best line so far is nearly as good. So the search starts from a line that is one brick worse.
RC_GTEST_PROP(DeepBricks, NoBoundCutsOffTheLastBrick, ()) {
  const int width = any_int(2, kMaxSide);
  const int power = any_int(0, 2) == 0 ? any_int(5, 9) : any_int(2, 4);
  Board board =
      full_board(any_int(0, 1 << 30), width > 8 ? 4 : 5, width, any_int(3, kMaxSide), power);
  for (int column = 0; column < width; ++column) {
    for (int level = any_int(board.height / 2, board.height); level < board.height; ++level) {
      board.cells[level][column] = 0;
    }
  }
  if (any_int(0, 5) == 0) board.cells[0][0] = 0;  // The bricks above it float.
  const int answer = exhaustive_answer(board);
  for (const Ideas& ideas :
       {only({&Ideas::dig, &Ideas::cover}), only({&Ideas::dig, &Ideas::volley}),
        only({&Ideas::erosion}), only({&Ideas::dig, &Ideas::one_order, &Ideas::erosion})}) {
    Runner runner;
    Search<Shots> search(0, runner, Detail::answer, kNever);
    search.offer(answer + 1, {});
    solve_with(ideas, board, search);
    RC_ASSERT(search.outcome().answer == answer);
  }
}

RC_GTEST_PROP(DeepBricks, NoLineGetsBelowTheFloor, ()) {
  const Board board = testing::any_board(300);
  RC_ASSERT(fewest_left(board) <= exhaustive_answer(board));
}

// These are too wide for exhaustive search, and wide boards are where one-order meets the table.
RC_GTEST_PROP(SplitSearchOfBricks, ThreadsThatShareATableFindWhatPlainDiggingDoes, ()) {
  const Board board = full_board(any_int(0, 1 << 30), 7, kMaxSide, any_int(4, 8), any_int(2, 3));
  const Variant<Bricks> eager{.solve = [](const Board& instance, Search<Shots>& search) {
    solve_with({.steps_between_checks = 2, .checks_in_short_search = 1}, instance, search);
  }};
  const Plan plan{.schedule = Schedule::search,
                  .detail = Detail::solution,
                  .table_bytes = any_int(0, 2) == 0 ? kTinyTable : kTableBytes};
  const Workers workers(3);
  RC_ASSERT(attains<Bricks>(board, solve_all<Bricks>(eager, {&board, 1}, workers, plan)[0],
                            outcome_of(only({&Ideas::dig}), board).answer));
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

void expect_to_save_work(bool Ideas::* idea, const Board& board, double most = 0.75) {
  Ideas without;
  without.*idea = false;
  const Outcome<Shots> slow = outcome_of(without, board);
  const Outcome<Shots> quick = outcome_of({}, board);
  EXPECT_TRUE(attains<Bricks>(board, quick, slow.answer));
  EXPECT_LT(static_cast<double>(quick.work), most * static_cast<double>(slow.work));
}

TEST(DeepBricks, TheTableAndTheVolleySaveWork) {
  expect_to_save_work(&Ideas::table, full_board(3, 12, 16, 16));
  expect_to_save_work(&Ideas::volley, full_board(3, 8, 16, 16));
}

TEST(DeepBricks, ErosionAndCheapFirstSaveWorkAmongWeakBombs) {
  Board board = full_board(3, 13, 16, 16, 2);
  const Board more_bombs = full_board(4, 13, 16, 16, 2);
  for (int level = 0; level < kMaxSide; ++level) {
    std::ranges::transform(board.cells[level], more_bombs.cells[level], board.cells[level].begin(),
                           std::ranges::max);
  }
  expect_to_save_work(&Ideas::erosion, board, 0.95);
  expect_to_save_work(&Ideas::cheap_first, board, 0.95);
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

TEST(DeepBricks, AnExpiredSearchCountsTheBombsThatItsSpareShotsHit) {
  Runner runner;
  runner.out_of_time = true;
  for (unsigned seed = 0; seed < 20; ++seed) {
    const Board board = full_board(seed, 16, 16, 16, 2);
    const Outcome<Shots> outcome = outcome_of({}, board, runner);
    EXPECT_EQ(Bricks::replay(board, outcome.solution), outcome.answer) << seed;
  }
}

/// One task's use of a table, whose positions are 0 but for their last word.
struct Claimant {
  static constexpr std::size_t kWords = 8;

  Table table;
  Table::Slots slots{};

  explicit Claimant(std::size_t bytes = kTableBytes) : table(kWords, bytes) {}

  /// The moves that are left to one visit.
  Word claim(Word position, std::uint8_t shots, std::uint16_t moves, std::uint32_t hash) {
    std::array<Word, kWords> words{};
    words.back() = position;
    Visit visit{words.data(), hash, moves, shots};
    const auto in_use = table.use();
    table.claim({&visit, 1}, 1, slots);
    return visit.moves;
  }

  Word claim(std::uint32_t position, std::uint8_t shots, std::uint16_t moves) {
    return claim(position, shots, moves, position * 0x9E37'79B9);
  }
};

TEST(BricksTable, AMoveIsClaimedOnceUnlessThereAreMoreShots) {
  Claimant task;
  EXPECT_EQ(task.claim(1, 5, 0b011), 0b011);
  EXPECT_EQ(task.claim(1, 5, 0b110), 0b100);
  EXPECT_EQ(task.claim(1, 4, 0b1111), 0);
  EXPECT_EQ(task.claim(1, 6, 0b111), 0b111);
}

TEST(BricksTable, PositionsWithOneHashAreToldApart) {
  Claimant task;
  EXPECT_EQ(task.claim(1, 5, 1, 7), 1);
  EXPECT_EQ(task.claim(2, 5, 1, 7), 1);
  EXPECT_EQ(task.claim(2, 5, 1, 7), 0);
}

TEST(BricksTable, VisitsInOneBatchSeeEachOther) {
  Claimant task;
  std::array<Word, Claimant::kWords> position{};
  std::vector<Visit> visits(3, {position.data(), 7, 0b11, 5});
  const auto in_use = task.table.use();
  task.table.claim(visits, 1, task.slots);
  EXPECT_EQ(std::ranges::count(visits, 0b11, &Visit::moves), 1);
  EXPECT_EQ(std::ranges::count(visits, 0, &Visit::moves), 2);
}

TEST(BricksTable, ItStillLearnsOnceOtherTasksHaveTakenAllItsSlots) {
  Claimant task(kTinyTable);
  for (std::uint32_t position = 0; position < 100; ++position) {
    task.slots = {};  // As a new task would start.
    task.claim(position, 3, 1, 7);
  }
  task.slots = {};
  EXPECT_EQ(task.claim(100, 3, 1, 8), 1);
  EXPECT_EQ(task.claim(100, 3, 1, 8), 0);
}

/// A batch of visits to positions that differ for each number.
void claim_new_positions(Table& table, Table::Slots& slots, std::uint32_t number) {
  std::array<std::array<Word, Claimant::kWords>, Table::kMostVisits> positions{};
  std::vector<Visit> visits;
  for (std::uint32_t id = number * Table::kMostVisits; auto& position : positions) {
    position.back() = ++id;
    visits.push_back({position.data(), id * 0x9E37'79B9, 1, 3});
  }
  table.claim(visits, 1, slots);
}

TEST(BricksTable, ItGrowsEvenIfSomeTaskIsAlwaysUsingIt) {
  constexpr std::size_t kCap = 1 << 20;
  // Growing takes fewer than a hundred batches, but the others go on while the grower waits for a
  // core. This many take at least a minute, so only a grower that is starved of the lock fails.
  constexpr std::uint32_t kMostBatches = 5'000'000;
  Table table(Claimant::kWords, kCap);
  std::atomic<std::uint32_t> batches = 0;
  const auto work = [&] {
    for (Table::Slots slots; batches < kMostBatches;) {
      const auto in_use = table.use();
      if (table.bytes() > kCap / 2) return;
      claim_new_positions(table, slots, batches++);
      std::this_thread::sleep_for(std::chrono::microseconds(200));
    }
  };
  std::vector<std::jthread> tasks(16);
  for (std::jthread& task : tasks) task = std::jthread(work);
  tasks.clear();
  EXPECT_LT(batches, kMostBatches);
}

// A task that falls behind finds nothing to write and catches up, so the two race again and again.
TEST(BricksTable, TasksThatRaceForALastSlotDoNotBothGetIt) {
  std::vector<std::atomic<std::uint32_t>> counters(1'000'000);
  for (int round = 0; round < 20; ++round) {
    for (auto& taken : counters) taken.store(0, std::memory_order_relaxed);
    std::atomic<std::size_t> given = 0;
    std::latch start(2);
    const auto work = [&] {
      start.arrive_and_wait();
      std::size_t own = 0;
      for (auto& taken : counters) {
        const auto slots = Table::Slots::take(taken, 1);
        own += slots.end - slots.next;
      }
      given += own;
    };
    std::jthread rival(work);
    work();
    rival.join();
    ASSERT_EQ(given, counters.size());
  }
}

TEST(BricksTable, ItStartsEmptyAndKeepsDeepPositionsWithinItsCap) {
  for (const std::size_t cap : {std::size_t{0}, kTinyTable, std::size_t{4} << 20}) {
    Claimant task(cap);
    EXPECT_EQ(task.table.bytes(), 0);
    task.claim(0, 9, 1);
    for (std::uint32_t position = 1; position < 100'000; ++position) task.claim(position, 3, 1);
    EXPECT_LE(task.table.bytes(), cap);
    EXPECT_GE(task.table.bytes(), cap / 2);
    EXPECT_EQ(task.claim(0, 9, 1), cap == 0 ? 1 : 0);
  }
}

}  // namespace
}  // namespace puzzlebench::bricks
