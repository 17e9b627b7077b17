// Whole sessions on a fake machine, whose clock moves only when a fake solver runs.

#include <cmath>
#include <map>

#include "puzzlebench/bench/catalog.hpp"
#include "puzzlebench/bench/measure/analysis.hpp"
#include "puzzlebench/bench/measure/session.hpp"
#include "puzzlebench/bench/runs/run_file.hpp"
#include "puzzlebench/core/tests/fixed_instances.hpp"
#include "puzzlebench/core/tests/support.hpp"

namespace puzzlebench::testing {
namespace {

using bricks::Board;
using RunOf = puzzlebench::Run;  // A test has a member of that name.

const AnyPuzzle& puzzle() {
  static const Catalog catalog;
  return find_puzzle(catalog.puzzles(), "bricks");
}

/// One in twenty is wide.
std::vector<Board> boards(int count) {
  std::vector<Board> made;
  made.reserve(count);
  for (int index = 0; index < count; ++index)
    made.push_back(full_board(1, 1, index % 20 == 7 ? 3 : 2, 2));
  return made;
}

/// Its speed swings by 30% within a second, and every 101st pass is interrupted for 20 ms.
struct FakeMachine {
  double seconds = 0;
  int passes = 0;
  bool noisy = true;
  double second_core = 1;  ///< How much longer work takes there.
  bool on_second_core = false;

  void work(double cost) {
    seconds += noisy ? cost * (1 + 0.3 * std::sin(7 * seconds)) : cost;
    if (++passes % 101 == 0 && noisy) seconds += 0.02;
  }

  Stopwatch stopwatch() {
    const auto time = [this](std::uint64_t iterations, FunctionRef<void()> pass) {
      const double start = seconds;
      for (std::uint64_t done = 0; done < iterations; ++done) pass();
      const double each = (seconds - start) / static_cast<double>(iterations);
      return Timing{each, each, iterations};
    };
    return {
        time,
        [this] {
          return Clock::time_point(std::chrono::duration_cast<Clock::duration>(Seconds(seconds)));
        },
        [this] { on_second_core = !on_second_core; }};
  }
};

/// What a fake solver takes.
struct Cost {
  double narrow = 0;
  double wide = narrow;
  double startup = 0;
  int error = 0;  ///< Added to its answers.
  bool on_both_cores = false;
};

class FakePass final : public Pass {
 public:
  FakePass(FakeMachine& machine, const Cost& cost, const Instances& instances)
      : machine_(machine), seconds_(cost.startup), on_both_cores_(cost.on_both_cores) {
    for (const Board& board : instances.as<Board>())
      seconds_ += board.width > 2 ? cost.wide : cost.narrow;
    for (const int answer : puzzle().answers(instances))
      results_.push_back({answer + cost.error, true, 1});
  }

  void run(Seconds limit) override {
    late_ = seconds_ > limit.count();
    const double slowness = machine_.on_second_core && !on_both_cores_ ? machine_.second_core : 1;
    machine_.work(slowness * std::min(seconds_, limit.count()));
  }

  [[nodiscard]] PassResult result() const override {
    return {late_ ? std::vector<Result>(1) : results_};
  }

 private:
  FakeMachine& machine_;
  double seconds_;
  bool on_both_cores_;
  std::vector<Result> results_;
  bool late_ = false;
};

class Measure : public ::testing::Test {
 protected:
  Prepare passes(Cost cost) {
    return [this, cost](const Instances& slice, const Workers& /*workers*/) {
      return std::make_unique<FakePass>(machine, cost, slice);
    };
  }

  Solver solver(const std::string& name, Cost cost) {
    return {{{{"bricks", "set", name}, instances.size(), "steps"}, passes(cost)}};
  }

  RunOf measure(const std::vector<Solver>& solvers) {
    const DatasetInfo dataset{"bricks", "set", checksum, instances.size(), "", {}, "base"};
    setup.stopwatch = machine.stopwatch();
    Session session(start, {{dataset, {puzzle(), Instances(instances)}, solvers}}, setup);
    session.measure([](const Key& /*next*/, double /*share*/) {});
    return session.run();
  }

  /// Of a perfect schedule on two cores, of which the second is half as quick.
  Estimate speedup_on_uneven_cores(double instance_seconds) {
    machine.noisy = false;
    machine.second_core = 2;
    start.precision = 0.05;
    Solver base = solver("base", {instance_seconds});
    base.parallel.push_back({{{"bricks", "set", "base", "search", 2}, instances.size(), "steps"},
                             passes({.narrow = instance_seconds / 1.5, .on_both_cores = true})});
    base.parallel[0].fewest = base.parallel[0].fewest_if_slow = 4;
    const RunOf run = measure({base});
    return analyse(run).at(0).rows.at(1).scaling.value_or(Scaling{}).speedup;
  }

  std::vector<Solver> planted() {
    return {solver("lumpy", {1e-4, 3e-4}), solver("plus2", {1.02e-4}), solver("base", {1e-4}),
            solver("twin", {1e-4})};
  }

  FakeMachine machine;
  std::vector<Board> instances = boards(200);
  std::string checksum = "00ff";
  RunOf start{.machine = {.usable_cores = 2}, .ranks = true, .precision = 0.005};
  Session::Setup setup{.seconds = Seconds(4), .time_limit = Seconds(5)};
};

std::map<std::string, Place> places_in(const RunOf& run) {
  std::map<std::string, Place> places;
  const std::vector<Section> sections = analyse(run);
  for (const Place& place : sections.at(0).ranking) places[place.series->key.solver] = place;
  return places;
}

TEST_F(Measure, FindsPlantedDifferencesOnANoisyMachine) {
  const RunOf run = measure(planted());
  auto places = places_in(run);
  EXPECT_EQ(places["base"].rank, 1);
  EXPECT_EQ(places["twin"].rank, 1);
  EXPECT_EQ(places["plus2"].rank, 3);
  EXPECT_EQ(places["lumpy"].rank, 4);
  EXPECT_NEAR(places["plus2"].versus_best.value, 1.02, 0.003);
  EXPECT_NEAR(places["lumpy"].versus_best.value, 1.10, 0.003);
}

TEST_F(Measure, StopsAtThePrecisionOrTheSeconds) {
  start.precision = 0.05;
  EXPECT_EQ(measure(planted()).series[0].repetitions.size(), 8);
  start.precision = 1e-6;
  const RunOf run = measure(planted());
  EXPECT_NEAR(run.spent, 4.25, 0.25);
  EXPECT_THAT(warnings_for(run), ElementsAre(HasSubstr("about --seconds")));
}

TEST_F(Measure, RepetitionsAndMinTimeAreKept) {
  machine.noisy = false;
  start.repetitions = 5;
  setup.min_time = Seconds(0.25);
  const Series series = measure({solver("base", {1e-4})}).series.at(0);
  ASSERT_EQ(series.repetitions.size(), 5);
  EXPECT_NEAR(series.repetitions[4].timing.seconds, 0.02, 1e-9);
  EXPECT_EQ(series.repetitions[4].timing.iterations, 13);
  EXPECT_EQ(series.repetitions[4].work, 200);
}

TEST_F(Measure, ASlowSolverTakesARandomSampleUnderItsOwnName) {
  // The first instances would make it look ten times as quick as it is.
  instances.assign(100, full_board(1, 1, 2, 2));
  instances.resize(2000, full_board(1, 1, 3, 2));
  const RunOf run = measure({solver("base", {1e-3, 1e-2}), solver("quick", {1e-5})});
  EXPECT_EQ(run.series[0].key.name(), "bricks/set/base/serial/threads:1");
  EXPECT_GT(run.series[0].sample(), 40);
  EXPECT_EQ(run.series[1].sample(), 0);
  const Estimate ratio = places_in(run)["base"].versus_best;
  EXPECT_FALSE(ratio.excludes(955));
  EXPECT_LT(ratio.margin(), 0.25);

  setup.sample = 5;
  start.repetitions = 3;
  EXPECT_EQ(measure({solver("base", {1e-3, 1e-2})}).series[0].sample(), 15);
}

TEST_F(Measure, AParallelContenderIsPairedWithItsSerialSelfAndTheMachine) {
  machine.noisy = false;
  start.repetitions = 3;
  Solver base = solver("base", {1e-4});
  base.parallel.push_back({{{"bricks", "set", "base", "search", 2}, instances.size(), "steps"},
                           passes({0.8e-4}),
                           passes({1.25e-4})});
  const RunOf run = measure({base});
  const Scaling scaling = analyse(run).at(0).rows.at(1).scaling.value_or(Scaling{});
  EXPECT_NEAR(scaling.speedup.value, 1.25, 1e-9);
  EXPECT_NEAR(scaling.machine_speedup.value_or(Estimate{}).value, 1.6, 1e-9);
}

TEST_F(Measure, OnAnIdleMachineASpeedupIsAgainstAllCores) {
  if (!cores_are_alike(0)) GTEST_SKIP() << "this machine has cores of two kinds";
  // These give odd and even numbers of slices, few rounds and many, and slices in pieces.
  for (const double instance_seconds : {1e-5, 1e-4, 1e-3, 2e-2}) {
    for (const double seconds : {4, 7, 16, 60}) {
      setup.seconds = Seconds(seconds);
      const Estimate speedup = speedup_on_uneven_cores(instance_seconds);
      EXPECT_NEAR(speedup.low, 2, 1e-6) << instance_seconds << " in " << seconds;
      EXPECT_NEAR(speedup.high, 2, 1e-6) << instance_seconds << " in " << seconds;
    }
  }
}

TEST_F(Measure, OnALoadedMachineASpeedupIsAgainstTheCoreThatTheSystemPicks) {
  start.machine.other_load = 0.5;
  EXPECT_NEAR(speedup_on_uneven_cores(1e-3).value, 1.5, 1e-6);
}

TEST_F(Measure, AProgramsStartUpIsTakenOutOfItsTime) {
  machine.noisy = false;
  start.repetitions = 3;
  instances = boards(110);
  Solver program = solver("program", {.narrow = 1e-4, .startup = 0.01});
  program.serial.series.launches = 3;
  program.serial.most = 50;
  program.serial.control = passes({.startup = 0.01});
  const RunOf run = measure({program});
  EXPECT_NEAR(places_in(run)["program"].seconds.value, 1e-4, 1e-9);
  EXPECT_NEAR(places_in(run)["program"].startup, 0.01, 1e-9);
}

TEST_F(Measure, FailuresKeepARowUnlessTheSolverMayDropOut) {
  Solver spared = solver("spared", {100});
  spared.may_drop_out = true;
  const RunOf run = measure({solver("wrong", {.narrow = 1e-6, .error = 1}), solver("late", {100}),
                             spared, solver("base", {1e-4})});
  ASSERT_EQ(run.series.size(), 3);
  EXPECT_THAT(run.series[0].failure.value_or(Failure{}).message,
              HasSubstr("disagrees on instance"));
  EXPECT_TRUE(run.series[1].failure.value_or(Failure{}).out_of_time);
  EXPECT_THAT(run.datasets[0].left_out, ElementsAre("spared"));
  EXPECT_EQ(places_in(run).size(), 1);
}

TEST_F(Measure, SolversKeepTheSameCases) {
  machine.noisy = false;
  const RunOf run = measure({solver("base", {1e-4}), solver("slow", {1e-2})});
  const std::vector<Case>& fewer = run.series[1].cases;
  ASSERT_GT(fewer.size(), 10);
  ASSERT_EQ(run.series[0].cases.size(), 200);
  for (std::size_t index = 0; index < fewer.size(); ++index) {
    EXPECT_EQ(fewer[index].number, run.series[0].cases[index].number);
    EXPECT_NEAR(fewer[index].seconds.value_or(0), 1e-2, 1e-8);
  }
}

TEST_F(Measure, ResumingDoesOnlyTheRest) {
  start.repetitions = 5;
  start = parse_run(to_json(measure(planted())), "run");
  start.complete = false;
  for (Series& series : start.series) series.repetitions.resize(3);
  start.series[0].repetitions[2].work = 12345;
  const RunOf run = measure(planted());
  EXPECT_EQ(run.series[0].repetitions.size(), 5);
  EXPECT_EQ(run.series[0].repetitions[2].work, 12345);
  EXPECT_EQ(run.series[0].cut, start.series[0].cut);
  checksum = "another";
  EXPECT_THAT(error_of([&] { return measure(planted()); }), HasSubstr("has changed"));
}

TEST(Workload, NoSolverIsTheJudgeOfItsOwnAnswers) {
  Workload workload(puzzle(), Instances(std::vector{full_board(1, 1, 2, 2)}));
  workload.find_answers(Seconds(-1), Seconds(-1));
  const std::vector<Result> lie{{9999, true}};
  for (int time = 0; time < 2; ++time) {
    EXPECT_EQ(workload.check(workload.select({0, 1}), lie, "liar").value_or(Failure{}).verdict,
              kUnchecked);
  }
}

TEST(Slicing, ASliceIsAMillisecondUnlessLanesNeedMore) {
  const TimeShare ample{.seconds = 100, .blocks = 10};
  EXPECT_EQ(choose_cut(8192, {0x1p-20, 0x1p-20, 0x1p-10}, ample), (Cut{1, 8, 5, 1}));
  EXPECT_EQ(choose_cut(8192, {0x1p-20, 0x1p-20, 0x1p-10, 4096}, ample), (Cut{1, 2, 5, 1}));
  EXPECT_EQ(choose_cut(100, {0x1p-20, 0x1p-20}, ample), (Cut{1, 1, 5, 10}));
  EXPECT_EQ(choose_cut(1000, {0.5, 0.5}, ample), (Cut{50, 20, 1, 1}));
}

TEST(Slicing, AParallelBlockIsOneSliceTwice) {
  const auto cut_at = [](double instance_seconds) {
    return choose_cut(8192, {instance_seconds, 3 * instance_seconds, 0x1p-7, 4, kUnbounded, true},
                      {.seconds = 5, .precision = 0.05, .moments = 128});
  };
  EXPECT_EQ(cut_at(0x1p-10), (Cut{1024, 1, 2, 1}));
  EXPECT_EQ(cut_at(0x1p-5), (Cut{2048, 1, 2, 1}));
}

}  // namespace
}  // namespace puzzlebench::testing
