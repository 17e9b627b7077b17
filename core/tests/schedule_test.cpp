#include <atomic>

#include "fixed_instances.hpp"
#include "puzzlebench/core/schedule/profile.hpp"
#include "puzzlebench/core/schedule/threads.hpp"
#include "support.hpp"

namespace puzzlebench::testing {
namespace {

template <class P>
class Schedules : public ::testing::Test {
 protected:
  const std::vector<InstanceOf<P>> instances_ = small_set<P>(12);
  const std::vector<int> answers_ = answers_to<P>(instances_, exhaustive_variant<P>());

  [[nodiscard]] bool all_right(const Variant<P>& variant, const Workers& workers, Plan plan,
                               std::size_t first = 0,
                               std::size_t count = std::dynamic_extent) const {
    plan.detail = Detail::solution;
    const auto some = std::span(instances_).subspan(first, count);
    const auto outcomes = solve_all<P>(variant, some, workers, plan);
    for (std::size_t at = 0; at < outcomes.size(); ++at) {
      if (!attains<P>(some[at], outcomes[at], answers_[first + at])) return false;
    }
    return true;
  }
};
TYPED_TEST_SUITE(Schedules, Puzzles, PuzzleName);

TYPED_TEST(Schedules, GiveTheSameAnswersAThousandTimesOnMoreThreadsThanCores) {
  const Workers workers(2 * usable_cores() + 3);
  const auto variants = TypeParam::variants();
  for (std::size_t round = 0; round < 1000; ++round) {
    const Variant<TypeParam>& variant = variants[round % variants.size()];
    // The plain variants share one way of splitting and are slow, so they take instances in turns.
    const std::size_t count = variant.role == Role::quickest ? this->instances_.size() : 2;
    const std::size_t first = round / variants.size() % (this->instances_.size() - count + 1);
    for (const Schedule schedule : {Schedule::instances, Schedule::search, Schedule::automatic}) {
      ASSERT_TRUE(this->all_right(variant, workers, {schedule}, first, count))
          << variant.name << ", " << name_in(kSchedules, schedule) << ", round " << round;
    }
  }
}

TYPED_TEST(Schedules, GiveTheSameAnswersWithAnyChunking) {
  const Workers workers(3);
  for (const auto& [schedule_name, schedule] : kSchedules) {
    for (const auto& [name, partitioner] : kPartitioners) {
      EXPECT_TRUE(this->all_right(exhaustive_variant<TypeParam>(), workers,
                                  {.schedule = schedule, .chunking = {3, partitioner}}))
          << schedule_name << ", " << name;
    }
  }
}

TYPED_TEST(Schedules, AProfileCountsEveryInstanceAndNoPathIsLongerThanTheWhole) {
  const Workers workers(2);
  Profile profile(workers, Schedule::instances);
  EXPECT_TRUE(this->all_right(exhaustive_variant<TypeParam>(), workers,
                              {.schedule = Schedule::instances, .profile = &profile}));
  EXPECT_EQ(profile.tasks(), this->instances_.size());
  EXPECT_GT(profile.critical_path().count(), 0);
  EXPECT_LT(profile.critical_path(), profile.total());
}

TEST(SplitSearch, GivesTheSameAnswerOnHardInstancesAgainAndAgain) {
  const Workers workers(2 * usable_cores() + 3);
  for (unsigned seed = 0; seed < 40; ++seed) {
    const std::vector boards{full_board(seed, 9, 12, 12)};
    const std::vector mazes{sparse_maze(seed, 6)};
    for (const Schedule schedule : {Schedule::search, Schedule::automatic}) {
      const Plan plan{schedule, Detail::solution};
      EXPECT_TRUE(attains<Bricks>(
          boards[0], solve_all<Bricks>(fast_variant<Bricks>(), boards, workers, plan)[0],
          answer_to<Bricks>(boards[0])));
      EXPECT_TRUE(attains<Maze>(mazes[0],
                                solve_all<Maze>(fast_variant<Maze>(), mazes, workers, plan)[0],
                                answer_to<Maze>(mazes[0])));
    }
  }
}

template <Puzzle P>
void expect_unproven(const InstanceOf<P>& hard) {
  const Workers workers(3);
  for (const Variant<P>& variant : P::variants()) {
    for (const auto& [name, schedule] : kSchedules) {
      const Plan plan{.schedule = schedule, .time_limit = Seconds(1e-6)};
      EXPECT_FALSE(solve_all<P>(variant, {&hard, 1}, workers, plan)[0].proven)
          << variant.name << ", " << name;
    }
  }
}

TEST(TimeLimit, LeavesAHardInstanceUnproven) {
  expect_unproven<Bricks>(full_board(1, 16, 16, 16, 2));
  maze::Layers walled{.side = 8};  // No path crosses the middle row or column, in any turn.
  constexpr maze::Layer kCross = 0x1818'18FF'FF18'1818;
  for (int layer = 0; layer < 8; ++layer) walled.open[layer] = ~(kCross | maze::cell(1, layer));
  walled.open[0] |= maze::cell(3, 0) | maze::cell(4, 0);  // One gap, where a path needs two.
  expect_unproven<Maze>(walled);
}

TEST(Workers, RunEachTaskOnce) {
  const Workers workers(5);
  std::vector<std::atomic<int>> runs(1000);
  workers.for_each(runs.size(), [&](std::size_t at) { ++runs[at]; });
  workers.for_each_lazily(runs.size(), [&](std::size_t at) { ++runs[at]; });
  EXPECT_TRUE(std::ranges::all_of(runs, [](const auto& count) { return count == 2; }));
}

TEST(CoreClaims, MoveAThreadOffATakenCoreAndLeaveItFree) {
  const cpu_set_t before = allowed_cores();
  if (CPU_COUNT(&before) < 2) GTEST_SKIP() << "there is only one core";
  // The system may move a thread back at any moment, so most tries are allowed to fail.
  constexpr int kMovesWanted = 10;
  constexpr int kMostTries = 200;
  int moves = 0;
  for (int tries = 0; tries < kMostTries && moves < kMovesWanted; ++tries) {
    CoreClaims cores(2);
    cores.claim(0);
    const int taken = ::sched_getcpu();
    cores.claim(1);
    if (::sched_getcpu() != taken) ++moves;
  }
  EXPECT_EQ(moves, kMovesWanted);
  const cpu_set_t after = allowed_cores();
  EXPECT_TRUE(CPU_EQUAL(&before, &after));
}

TEST(Workers, PassOnAnError) {
  const Workers workers(3);
  const auto fail = [](std::size_t at) {
    if (at == 7) throw Error("task 7");
  };
  EXPECT_EQ(error_of([&] { workers.for_each(100, fail); }), "task 7");
  EXPECT_EQ(error_of([&] { workers.for_each_lazily(100, fail); }), "task 7");
}

struct BelowZero : Maze {
  static int lower_bound(const maze::Layers& /*layers*/) { return -5; }
};

TEST(Schedules, DoNotStopAtZeroIfAnswersMayBeNegative) {
  const Variant<BelowZero> descend{
      .solve = [](const maze::Layers&, Search<maze::Stacking>& search) {
        for (int value = 1; value >= -3 && !search.stopped(); --value) search.offer(value, {});
      }};
  const maze::Layers layers;
  EXPECT_EQ(solve<BelowZero>(descend, layers).answer, -3);
  EXPECT_EQ(solve_all<BelowZero>(descend, {&layers, 1}, Workers())[0].answer, -3);
}

}  // namespace
}  // namespace puzzlebench::testing
