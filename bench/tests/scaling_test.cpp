#include <gmock/gmock.h>

#include <algorithm>
#include <atomic>
#include <thread>

#include "puzzlebench/bench/catalog.hpp"
#include "puzzlebench/bench/scaling/observation.hpp"
#include "puzzlebench/bench/scaling/simulation.hpp"
#include "puzzlebench/bench/scaling/trace.hpp"

namespace puzzlebench::scaling {
namespace {

using ::testing::IsEmpty;

TaskGraph graph_of(FunctionRef<void(TaskRunner&)> search) {
  TaskRunner serial;
  TaskGraphBuilder builder(serial, 1, 0);
  search(builder);
  return builder.graph();
}

TaskGraph graph_of_loop(std::size_t tasks, std::uint64_t work) {
  return graph_of([&](TaskRunner& runner) {
    runner.run(tasks, [&](std::size_t /*index*/) { runner.count_work(work); });
  });
}

TEST(ListScheduling, TwelveEqualTasksTakeWholeTurns) {
  const TaskGraph graph = graph_of_loop(12, 1);
  EXPECT_EQ(list_scheduling_time(graph, 2, {}), 6);
  EXPECT_EQ(list_scheduling_time(graph, 8, {}), 2);
  EXPECT_EQ(list_scheduling_time(graph, 64, {}), 1);
}

TEST(ListScheduling, WaitsForNestedLoopsAndWhatFollowsThem) {
  const TaskGraph graph = graph_of([](TaskRunner& runner) {
    runner.count_work(5);
    runner.run(2, [&](std::size_t outer) {
      runner.count_work(outer + 1);
      if (outer == 1) return;
      runner.run(3, [&](std::size_t /*inner*/) { runner.count_work(10); });
      runner.count_work(10);
    });
    runner.count_work(7);
  });
  EXPECT_EQ(list_scheduling_time(graph, 1, {}), 55);
  EXPECT_EQ(list_scheduling_time(graph, 8, {}), 5 + 1 + 10 + 10 + 7);
}

TEST(ListScheduling, ChargesForTasksAndSteals) {
  const TaskGraph graph = graph_of_loop(4, 100);
  EXPECT_EQ(list_scheduling_time(graph, 1, {.task = 1}), 405);
  EXPECT_EQ(list_scheduling_time(graph, 4, {.steal = 1}), 103);
}

using LoopTasks = std::vector<LoopTask>;

TEST(WorkStealing, AThiefTakesTheLaterHalfOfARange) {
  EXPECT_EQ(work_stealing_time(LoopTasks(12, {1}), 8, {}), 2);
  // Taken in order, the long one would start after two others.
  EXPECT_EQ(work_stealing_time(LoopTasks{{1}, {1}, {1}, {1}, {100}, {1}, {1}}, 2, {}), 100);
  EXPECT_EQ(work_stealing_time(LoopTasks(2, {100}), 2, {.task = 1, .steal = 10}), 121);
}

TEST(LazySplitting, SplitsTheLastTaskOnceACoreIsIdle) {
  LoopTasks tasks(8, {1, 4});
  EXPECT_NEAR(lazy_splitting_time(tasks, 4), 2, 1e-9);
  tasks.push_back({100, 4});
  EXPECT_NEAR(lazy_splitting_time(tasks, 4), 2 + 25, 1e-9);
  tasks.back().speedup = 1;
  EXPECT_NEAR(lazy_splitting_time(tasks, 4), 2 + 100, 1e-9);
}

TEST(Sweeps, AreSizedSoThatEveryThreadGetsAsMany) {
  EXPECT_EQ(sweep_size(10'000, Schedule::instances, 64), 157U);
  EXPECT_EQ(sweep_size(512, Schedule::instances, 2), 257U);
  EXPECT_EQ(sweep_size(2000, Schedule::serial, 1), 512U);
  EXPECT_EQ(sweep_size(2000, Schedule::automatic, 64), 128U);
}

TEST(TaskGraphBuilder, StartsTasksAsCoresWouldFromRangesOfTheLoop) {
  TaskRunner serial;
  TaskGraphBuilder builder(serial, 2, 0);
  std::vector<std::size_t> order;
  builder.run(6, [&](std::size_t index) {
    order.push_back(index);
    builder.count_work(index == 0 ? 100 : 10);
  });
  EXPECT_THAT(order, ::testing::ElementsAre(0, 3, 4, 5, 1, 2));
}

TEST(Spans, KeepAllWorkAndALongTaskInBoundedRoom) {
  std::vector<TaskSpan> spans;
  double now = 0;
  for (int task = 0; task < 5000; ++task) {
    const double length = task == 1234 ? 1e6 : 1;
    append_span(spans, 16,
                {.name = std::to_string(task), .start = now, .end = now + length, .work = 2});
    now += length;
    ASSERT_LE(spans.size(), 16U);
  }
  std::uint64_t work = 0;
  std::uint64_t tasks = 0;
  for (const TaskSpan& span : spans) {
    work += span.work;
    tasks += span.tasks;
  }
  EXPECT_EQ(work, 10'000U);
  EXPECT_EQ(tasks, 5000U);
  EXPECT_EQ(std::ranges::count(spans, "1234", &TaskSpan::name), 1);
}

constexpr std::uint64_t kWork = 1'000'000;

void spend(SearchState& search, std::uint64_t lots) {
  for (std::uint64_t lot = 0; lot < lots; ++lot) search.add_work(kWork);
}

/// Half of its work comes before its tasks. It takes long enough that their cost does not show.
void half_serial(const bricks::Board& /*board*/, Search<bricks::Shots>& search) {
  constexpr std::uint64_t kLots = 1 << 18;
  spend(search, kLots);
  search.for_each_task(8, [&](std::size_t /*index*/) { spend(search, kLots / 8); });
}

/// Its second root is needless once the first is done. If the search starts with an idle worker, as
/// the traced pass does and the pass in order does not, the first root waits for the second.
void late_bound(const bricks::Board& /*board*/, Search<bricks::Shots>& search) {
  std::atomic<bool> may_offer = !search.has_idle_worker();
  const auto task = [&](std::size_t index) {
    if (!search.stopped()) spend(search, 1);
    if (index == 1) return may_offer.store(true);
    const Clock::time_point give_up = from_now(Seconds(60));
    while (!may_offer && Clock::now() < give_up) std::this_thread::yield();
    search.offer(0, {});
  };
  search.for_each_task(2, task, [](std::size_t index) { return "root " + std::to_string(index); });
}

class Recordings : public ::testing::Test {
 protected:
  Recordings() {
    catalog_.add<Bricks>({"half", "", "", half_serial});
    catalog_.add<Bricks>({"late", "", "", late_bound});
  }

  [[nodiscard]] Subject full_boards(std::string_view variant, std::size_t count, int shots,
                                    const Plan& plan) const {
    bricks::Board board{.shots = shots, .width = 12, .height = 15};
    for (int level = 0; level < board.height; ++level) board.cells[level].fill(1);
    const AnyPuzzle& puzzle = find_puzzle(catalog_.puzzles(), "bricks");
    return {puzzle, puzzle.variant(variant), Instances(std::vector(count, board)), plan};
  }

  [[nodiscard]] Recording record_boards(std::string_view variant, std::size_t count, int shots,
                                        const Plan& plan) const {
    return record(full_boards(variant, count, shots, plan), workers_, Seconds(60));
  }

  Catalog catalog_;
  Workers workers_{3};
};

TEST_F(Recordings, HaveOneSpanForEachColumnAtDepthOne) {
  const Recording recording =
      record_boards("bitboard", 1, 5, {.schedule = Schedule::search, .split_depth = 1});
  ASSERT_EQ(recording.roots.size(), 12U);
  for (std::size_t column = 0; column < 12; ++column) {
    const RootCost& root = recording.roots[column];
    EXPECT_EQ(root.name, "column " + std::to_string(column));
    EXPECT_EQ(root.work, 1U + 12 + 144 + 1728 + 20736);
    EXPECT_EQ(root.serial_work, root.work);
    ASSERT_EQ(std::ranges::count(recording.spans, root.name, &TaskSpan::name), 1);
    EXPECT_EQ(std::ranges::find(recording.spans, root.name, &TaskSpan::name)->work, root.work);
  }
  EXPECT_NEAR(recording.projected_speedup(8).value_or(0), 6, 0.3);
  EXPECT_NEAR(recording.projected_speedup(64).value_or(0), 12, 0.6);
}

TEST_F(Recordings, StayBoundedAndInOrderHoweverDeepTheSplit) {
  const Recording recording = trace(
      full_boards("bitboard", 1, 4, {.schedule = Schedule::automatic, .split_depth = 4}), workers_);
  EXPECT_LE(recording.spans.size(), 1000U);
  std::uint64_t work = 0;
  for (const TaskSpan& span : recording.spans) work += span.work;
  EXPECT_EQ(work, 4U * 20736);
  const auto overlap = [](const TaskSpan& first, const TaskSpan& second) {
    return first.worker == second.worker && first.end > second.start;
  };
  EXPECT_EQ(std::ranges::adjacent_find(recording.spans, overlap), recording.spans.end());
}

TEST_F(Recordings, ShowTheWorkThatALateBoundWasted) {
  const Recording recording = trace(full_boards("late", 1, 1, {Schedule::automatic}), workers_);
  ASSERT_EQ(recording.roots.size(), 2U);
  EXPECT_EQ(recording.roots[0].wasted(), 0U);
  EXPECT_EQ(recording.roots[1].wasted(), kWork);
}

TEST_F(Recordings, ProjectAmdahlsLaw) {
  const Recording recording = record_boards("half", 1, 1, {Schedule::search});
  EXPECT_NEAR(recording.projected_speedup(2).value_or(0), 1 / (0.5 + 0.5 / 2), 0.03);
  EXPECT_NEAR(recording.projected_speedup(256).value_or(0), 1 / (0.5 + 0.5 / 8), 0.03);
  EXPECT_THAT(recording.roots, IsEmpty());
}

TEST_F(Recordings, ProjectNoMoreCoresThanThereAreInstances) {
  const Recording recording = record_boards("half", 5, 1, {Schedule::instances});
  EXPECT_NEAR(recording.projected_speedup(4).value_or(0), 2.5, 0.1);
  EXPECT_NEAR(recording.projected_speedup(256).value_or(0), 5, 0.2);
  EXPECT_EQ(std::ranges::count(recording.spans, "case 3", &TaskSpan::name), 1);
}

TEST_F(Recordings, ProjectThatAutoSplitsASearchOnlyForCoresThatAreLeftOver) {
  const Recording recording = record_boards("half", 4, 1, {Schedule::automatic});
  EXPECT_NEAR(recording.projected_speedup(4).value_or(0), 4, 0.2);
  EXPECT_NEAR(recording.projected_speedup(256).value_or(0), 4 / (0.5 + 0.5 / 8), 0.4);
}

TEST_F(Recordings, ProjectNothingThatTheSimulationDoesNotCover) {
  EXPECT_THAT(
      record_boards("bitboard", 2, 2, {.schedule = Schedule::search, .chunking = {4}}).projection,
      IsEmpty());
}

TEST_F(Recordings, AreEmptyWhenCancelled) {
  const Plan plan{.schedule = Schedule::search, .cancelled = [] { return true; }};
  EXPECT_EQ(record_boards("bitboard", 2, 2, plan), Recording{.workers = 3});
}

}  // namespace
}  // namespace puzzlebench::scaling
