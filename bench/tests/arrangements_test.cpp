#include "puzzlebench/bench/measure/arrangements.hpp"

#include <atomic>
#include <thread>

#include "puzzlebench/bench/catalog.hpp"
#include "puzzlebench/bench/commands/sweep.hpp"
#include "puzzlebench/bench/measure/variant_solver.hpp"
#include "puzzlebench/core/tests/fixed_instances.hpp"
#include "puzzlebench/core/tests/support.hpp"

namespace puzzlebench::testing {
namespace {

Seconds patience;
std::atomic<bool> second_has_run;
bool overtaken;

/// The first of its tasks waits to see whether another thread takes the second.
void probe(const bricks::Board& /*board*/, Search<bricks::Shots>& search) {
  second_has_run = false;
  search.for_each_task(8, [](std::size_t task) {
    if (task == 1) second_has_run = true;
    if (task != 0) return;
    const Clock::time_point enough = from_now(patience);
    while (!second_has_run && Clock::now() < enough) std::this_thread::yield();
    overtaken = second_has_run;
  });
  search.offer(0, {});
}

bool neighbours_are_parted(ScalingOptions options, Seconds wait) {
  Catalog catalog;
  catalog.add<Bricks>({"probe", "", "tasks", probe});
  const AnyPuzzle& puzzle = find_puzzle(catalog.puzzles(), "bricks");
  const Instances board(std::vector{full_board(1, 1, 2, 2)});
  options.splits = {"search"};
  options.threads = {2};
  patience = wait;
  const Solver solver = variant_solver(puzzle, puzzle.variant("probe"), {.instances = 1},
                                       arrangements_of(options, {}));
  const Workers workers(2);
  (void)solver.configurations.at(1).prepare(board, workers)->time(1, Seconds(600), {});
  return overtaken;
}

TEST(Arrangements, GrainAndPartitionerReachTheLoop) {
  EXPECT_TRUE(neighbours_are_parted({}, Seconds(300)));
  EXPECT_FALSE(neighbours_are_parted({.grains = {2}}, Seconds(0.1)));
  EXPECT_FALSE(neighbours_are_parted({.partitioners = {"static"}}, Seconds(0.1)));
}

TEST(Arrangements, EachScheduleGetsOnlyTheSettingsThatItHeeds) {
  std::vector<std::string> names;
  for (const Arrangement& one : arrangements_of({.splits = {"auto", "instances", "search"},
                                                 .threads = {2},
                                                 .grains = {8, 1},
                                                 .split_depth = 1},
                                                {})) {
    names.push_back(one.scheduling.name());
    EXPECT_EQ(scheduling_named(names.back()), one.scheduling);
    const Plan plan = one.scheduling.plan();
    EXPECT_EQ(plan.split_depth, plan.schedule == Schedule::instances ? 0 : 1);
  }
  EXPECT_THAT(names, ElementsAre("auto+depth=1", "instances", "instances+grain=8", "search+depth=1",
                                 "search+grain=8+depth=1"));
}

TEST(Scheduling, OnlyItsOwnNamesAreRead) {
  EXPECT_EQ(scheduling_named("auto+partitioner=static+grain=8+depth=2+weak"),
            (Scheduling{Schedule::automatic, {8, Partitioner::fixed}, 2, true}));
  EXPECT_EQ(scheduling_named("program"), Scheduling{.by_program = true});
  for (const char* name : {"", "other", "search+grain=x", "search+weak+grain=8", "search+auto"})
    EXPECT_EQ(scheduling_named(name), std::nullopt) << name;
}

TEST(Sweeps, TakeRangesAndLists) {
  const Catalog catalog;
  const auto values = [&](std::string_view text) {
    return parse_sweep(text, find_puzzle(catalog.puzzles(), "bricks").parameters()).values;
  };
  EXPECT_THAT(values("shots=2..4"), ElementsAre(2, 3, 4));
  EXPECT_THAT(values("width=16,4,8"), ElementsAre(4, 8, 16));
  EXPECT_THAT(values("fill=0.5..100%"), ElementsAre(0.5, 0.6, 0.7, 0.8, 0.9, 1));
  EXPECT_THAT(error_of([&] { return values("shots"); }), HasSubstr("expected NAME=LO..HI"));
  EXPECT_THAT(error_of([&] { return values("shots=1,"); }), HasSubstr("shots"));
}

}  // namespace
}  // namespace puzzlebench::testing
