// Checks that tasks really run in parallel, and are cut as a plan says.

#include <atomic>
#include <map>
#include <thread>

#include "fixed_instances.hpp"
#include "support.hpp"

namespace puzzlebench::testing {
namespace {

using namespace std::chrono_literals;

/// The limit only ends a test that would hang, so it is far beyond any wait on a loaded machine.
bool wait_for(const std::atomic<int>& count, int wanted,
              Clock::time_point give_up = from_now(2min)) {
  while (count < wanted && Clock::now() < give_up) std::this_thread::sleep_for(10ms);
  return count >= wanted;
}

/// Returns whether a second caller came while the first was still here.
bool meet_another() {
  static std::atomic<int> arrived = 0;
  const int pair = arrived++ / 2;
  return wait_for(arrived, 2 * pair + 2);
}

void meet_another_instance(const bricks::Board& /*board*/, Search<bricks::Shots>& search) {
  if (meet_another()) search.offer(0, {});
}

void meet_another_task(const bricks::Board& /*board*/, Search<bricks::Shots>& search) {
  std::atomic<int> met = 0;
  search.for_each_task(2, [&](std::size_t /*index*/) { met += meet_another() ? 1 : 0; });
  if (met == 2) search.offer(0, {});
}

TEST(Rendezvous, TwoInstancesRunAtOnce) {
  const Variant<Bricks> variant{"meet", "", "", meet_another_instance};
  for (const Schedule schedule : {Schedule::instances, Schedule::automatic}) {
    for (const auto& outcome :
         solve_all<Bricks>(variant, small_set<Bricks>(2), Workers(2), {schedule})) {
      ASSERT_EQ(outcome.answer, 0) << name_in(kSchedules, schedule);
    }
  }
}

TEST(Rendezvous, TwoTasksOfOneSearchRunAtOnce) {
  const Variant<Bricks> variant{"meet", "", "", meet_another_task};
  for (const Schedule schedule : {Schedule::search, Schedule::automatic}) {
    ASSERT_EQ(solve_all<Bricks>(variant, small_set<Bricks>(1), Workers(2), {schedule})[0].answer, 0)
        << name_in(kSchedules, schedule);
  }
}

TEST(Rendezvous, EveryThreadOfALargeTeamRunsBesideASmallOne) {
  const Workers small(2);
  const Workers large(300);
  ASSERT_EQ(large.threads(), 300);
  std::atomic<int> arrived = 0;
  std::atomic<int> met_all = 0;
  const Clock::time_point give_up = from_now(2min);
  large.for_each(300, [&](std::size_t /*index*/) {
    ++arrived;
    if (wait_for(arrived, 300, give_up)) ++met_all;
  });
  EXPECT_EQ(met_all, 300);
}

/// Stalls the first of 64 tasks until all but `chunk` have been taken by the other thread, and
/// returns how many stayed behind with it.
int tasks_kept_with_the_first(Chunking chunking, int chunk) {
  constexpr int kTasks = 64;
  const Workers workers(2);
  std::atomic<int> done = 0;
  int kept = 0;
  const auto task = [&](std::size_t index) {
    if (index == 0 && wait_for(done, kTasks - chunk)) {
      // This lets the other thread take more, if it wrongly can. No delay makes a correct run fail.
      std::this_thread::sleep_for(20ms);
      kept = kTasks - done;
    }
    ++done;
  };
  spread(kTasks, task, workers, {.schedule = Schedule::search, .chunking = chunking});
  return kept;
}

TEST(Chunking, TheGrainAndThePartitionerDecideWhatCanBeStolen) {
  EXPECT_EQ(tasks_kept_with_the_first({1, Partitioner::simple}, 1), 1);
  EXPECT_EQ(tasks_kept_with_the_first({8, Partitioner::simple}, 8), 8);
  EXPECT_EQ(tasks_kept_with_the_first({1, Partitioner::fixed}, 32), 32);
}

/// Counts the tasks under each root.
class RootCounter final : public TaskRunner {
 public:
  explicit RootCounter(int depth) : depth_(depth) {}

  [[nodiscard]] std::size_t wanted_tasks() const override { return 4096; }
  [[nodiscard]] int split_depth() const override { return depth_; }
  void run_roots(std::size_t count, Task /*task*/, RootName name) override {
    for (std::size_t index = 0; index < count; ++index) ++tasks[name(index)];
  }

  std::map<std::string, int> tasks;

 private:
  int depth_;
};

template <Puzzle P>
void expect_roots(const InstanceOf<P>& instance, int depth, std::size_t roots,
                  const std::string& name, int tasks_in_each) {
  for (const Variant<P>& variant : P::variants()) {
    if (variant.role == Role::quickest) continue;
    RootCounter counter(depth);
    (void)solve_on<P>(counter, variant, instance, Detail::answer);
    EXPECT_EQ(counter.tasks.size(), roots) << variant.name;
    EXPECT_EQ(counter.tasks[name], tasks_in_each) << variant.name << " at depth " << depth;
  }
}

TEST(SplitDepth, OneIsExactlyTheRootsAndEachLevelMultipliesThem) {
  const bricks::Board board = full_board(1, 3, 12, 15);
  expect_roots<Bricks>(board, 1, 12, "column 11", 1);
  expect_roots<Bricks>(board, 2, 12, "column 0", 12);
  expect_roots<Bricks>(board, 9, 12, "column 3", 144);
  expect_roots<Maze>(sparse_maze(1, 5), 1, 120, "order 0 2 1 4 3", 1);
  expect_roots<Maze>(sparse_maze(1, 5), 3, 120, "order 4 3 2 1 0", 16);
  expect_roots<Maze>(sparse_maze(1, 3), 9, 6, "order 2 0 1", 64);
}

template <Puzzle P>
void expect_same_answers_at_any_depth() {
  const std::vector<InstanceOf<P>> instances = small_set<P>(5);
  const std::vector<int> answers = answers_to<P>(instances, exhaustive_variant<P>());
  const Workers workers(3);
  for (const Variant<P>& variant : P::variants()) {
    if (!variant.takes_split_depth) continue;
    for (const int depth : {1, 2, 4, 16}) {
      const Plan plan{
          .schedule = Schedule::search, .detail = Detail::solution, .split_depth = depth};
      const auto outcomes = solve_all<P>(variant, instances, workers, plan);
      for (std::size_t at = 0; at < instances.size(); ++at) {
        EXPECT_TRUE(attains<P>(instances[at], outcomes[at], answers[at]))
            << variant.name << " at depth " << depth;
      }
    }
  }
}

TEST(SplitDepth, ChangesNoAnswer) {
  expect_same_answers_at_any_depth<Bricks>();
  expect_same_answers_at_any_depth<Maze>();
}

TEST(SplitDepth, IsRefusedByAVariantThatWouldIgnoreIt) {
  const auto solve_split = [] {
    return solve_all<Maze>(fast_variant<Maze>(), small_set<Maze>(1), Workers(), {.split_depth = 1});
  };
  EXPECT_THAT(error_of(solve_split), HasSubstr("takes no split depth"));
}

}  // namespace
}  // namespace puzzlebench::testing
