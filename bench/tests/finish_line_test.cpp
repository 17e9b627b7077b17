#include "puzzlebench/bench/measure/finish_line.hpp"

#include <atomic>
#include <thread>

#include "puzzlebench/bench/catalog.hpp"
#include "puzzlebench/bench/measure/variant_contender.hpp"
#include "puzzlebench/core/tests/fixed_instances.hpp"
#include "puzzlebench/core/tests/support.hpp"

namespace puzzlebench::testing {
namespace {

using Paces = std::vector<ThreadPace>;

TEST(FinishLine, TheMachineOffersTheJointPaceOfUnevenThreads) {
  EXPECT_DOUBLE_EQ(share_at_joint_pace(Paces{{1, 3}, {1, 3}}), 1);
  EXPECT_DOUBLE_EQ(share_at_joint_pace(Paces{{1, 1}, {1, 2}}), 2.0 / 3);  // It offers 1.5, not 1.
  EXPECT_DOUBLE_EQ(share_at_joint_pace(Paces{{2, 2}, {0, 0}}), 1);        // One never got a core.
}

TEST(FinishLine, TheWaitForTheLastInstanceCountsOnceInAWholePass) {
  const Paces five_instances{{3, 3}, {2, 2}};
  EXPECT_DOUBLE_EQ(share_without_wait(five_instances, 1), 1);
  // Ten such slices are 25 for each thread, and less than one of waiting.
  EXPECT_DOUBLE_EQ(10 * 3 * share_without_wait(five_instances, 0.1), 25.75);
  EXPECT_DOUBLE_EQ(share_without_wait(Paces{{5, 5}, {0, 0}}, 0.1), 1);
}

TEST(FinishLine, NoPassIsShorterThanItsLongestInstance) {
  EXPECT_DOUBLE_EQ(share_without_wait(Paces{{1, 80}, {3, 3}}, 1.0 / 6), 1);
}

std::atomic<int> searches_begun;

/// Two of these run on two threads, and one ends later.
void straggle(const bricks::Board& /*board*/, Search<bricks::Shots>& search) {
  const bool first = ++searches_begun == 1;
  const Clock::time_point enough = from_now(Seconds(300));
  while (searches_begun < 2 && Clock::now() < enough) std::this_thread::yield();
  if (first) std::this_thread::sleep_for(std::chrono::milliseconds(5));
  search.offer(0, {});
}

/// Of a pass over two instances.
double share_counted(std::uint64_t in_data_set, const Arrangement& arrangement) {
  Catalog catalog;
  catalog.add<Bricks>({"straggle", "", "tasks", straggle});
  const AnyPuzzle& puzzle = find_puzzle(catalog.puzzles(), "bricks");
  const Contender contender = variant_contender(puzzle, puzzle.variant("straggle"),
                                                {.instances = in_data_set}, arrangement);
  const Workers workers(arrangement.threads);
  const auto pass = contender.prepare(Instances(std::vector(2, full_board(1, 1, 2, 2))), workers);
  searches_begun = 0;
  pass->run(Seconds(600));
  return pass->result().counted;
}

TEST(FinishLine, OnlyAWaitThatSlicingAddsIsDiscounted) {
  if (usable_cores() < 2) GTEST_SKIP() << "there is only one core";
  constexpr std::uint64_t kMany = 1'000'000'000;
  EXPECT_LT(share_counted(kMany, {Schedule::instances, 2}), 1);
  EXPECT_EQ(share_counted(2, {Schedule::instances, 2}), 1);
  EXPECT_EQ(share_counted(kMany, {Schedule::instances, 2, {1, Partitioner::fixed}}), 1);
  EXPECT_EQ(share_counted(kMany, {Schedule::instances, usable_cores() + 1}), 1);
}

}  // namespace
}  // namespace puzzlebench::testing
