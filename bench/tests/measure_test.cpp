// Serial comparisons, on a fake machine.

#include <map>
#include <thread>

#include "fake_machine.hpp"
#include "puzzlebench/bench/measure/unpaired.hpp"
#include "puzzlebench/bench/runs/run_file.hpp"

namespace puzzlebench::testing {
namespace {

class Measure : public FakeSession {
 protected:
  std::vector<Solver> planted() {
    return {solver("lumpy", {1e-4, 3e-4}), solver("plus2", {1.02e-4}), solver("base", {1e-4}),
            solver("twin", {1e-4})};
  }
};

std::map<std::string, RankedSolver> ranking_in(const RunOf& run) {
  std::map<std::string, RankedSolver> ranking;
  const std::vector<DatasetFigures> datasets = analyse(run);
  for (const RankedSolver& solver : datasets.at(0).ranking)
    ranking[solver.series->key.solver] = solver;
  return ranking;
}

TEST_F(Measure, FindsPlantedDifferencesOnANoisyMachine) {
  const RunOf run = measure(planted());
  auto ranking = ranking_in(run);
  EXPECT_EQ(ranking["base"].rank, 1);
  EXPECT_EQ(ranking["twin"].rank, 1);
  EXPECT_EQ(ranking["plus2"].rank, 3);
  EXPECT_EQ(ranking["lumpy"].rank, 4);
  EXPECT_NEAR(ranking["plus2"].versus_best.value, 1.02, 0.003);
  EXPECT_NEAR(ranking["lumpy"].versus_best.value, 1.10, 0.003);
}

TEST_F(Measure, StopsAtThePrecisionOrTheSeconds) {
  start.precision = 0.05;
  setup.seconds = Seconds(60);
  EXPECT_EQ(measure(planted()).series[0].repetitions.size(), StoppingRule::kFewestRepetitions);
  start.precision = 1e-6;
  setup.seconds = Seconds(4);
  start.precision_requested = true;
  const RunOf run = measure(planted());
  EXPECT_NEAR(run.spent, 4, 0.25);
  EXPECT_THAT(warnings_for(run), ElementsAre(HasSubstr("shared rank")));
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
  instances.assign(100, narrow_board());
  instances.resize(2000, wide_board());
  const RunOf run = measure({solver("base", {1e-3, 1e-2}), solver("quick", {1e-5})});
  EXPECT_EQ(run.series[0].key.name(), "bricks/set/base/serial/threads:1");
  EXPECT_GT(run.series[0].sample(), 40);
  EXPECT_EQ(run.series[1].sample(), 0);
  const Estimate ratio = ranking_in(run)["base"].versus_best;
  EXPECT_FALSE(ratio.excludes(955));
  EXPECT_LT(ratio.margin(), 0.25);

  setup.sample = 5;
  start.repetitions = 3;
  EXPECT_EQ(measure({solver("base", {1e-3, 1e-2})}).series[0].sample(), 15);
}

TEST_F(Measure, AProgramIsTimedOnWholeFilesWithItsStartUp) {
  machine.noisy = false;
  start.repetitions = 3;
  instances = boards(110);
  Solver program = solver("program", {.narrow = 1e-4, .startup = 0.01});
  program.serial().launches = 3;
  program.cases_per_file = 50;
  program.startup = 0.002;
  for (const double seconds : {4.0, 0.05}) {  // A block takes all three files, or one.
    setup.seconds = Seconds(seconds);
    const RunOf run = measure({program});
    EXPECT_EQ(run.series[0].slice_plan.strata, seconds > 1 ? 1 : 3);
    EXPECT_NEAR(110 * ranking_in(run)["program"].seconds.value, 3 * 0.01 + 110 * 1e-4, 1e-9);
    EXPECT_NEAR(startup_of(run.series[0]), 0.002, 1e-9);
  }
}

TEST_F(Measure, EveryInstanceIsTimedUntilASolverHasTimedOutTooOften) {
  machine.noisy = false;
  start.repetitions = 3;
  start.every_instance = true;
  const RunOf run = measure({solver("base", {1e-3, 1e-2}), solver("late", {1e-3, 100})});
  const std::vector<Case>& cases = run.series[0].cases;
  ASSERT_EQ(cases.size(), instances.size());
  for (const Case& one : cases)
    EXPECT_NEAR(one.seconds.value_or(0), one.number % 20 == 8 ? 1e-2 : 1e-3, 1e-8);
  EXPECT_EQ(std::ranges::count(run.series[1].cases, std::optional<double>(), &Case::seconds),
            kMostTimeouts);
  EXPECT_LT(run.series[1].cases.size(), instances.size());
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
  EXPECT_EQ(ranking_in(run).size(), 1);
}

TEST_F(Measure, AWrongAnswerCountsEvenIfItComesLate) {
  static constexpr Seconds kPastTheWatchdog{3};
  Solver stubborn = solver("stubborn", {});
  stubborn.configurations[0].prepare = [&](const Instances& slice, const Workers& /*workers*/) {
    class LatePass final : public Pass {
     public:
      explicit LatePass(std::size_t cases) : wrong_(cases, {-7, true, 1}) {}
      PassResult time(std::uint64_t /*once*/, Seconds /*ignored*/,
                      const Stopwatch& /*unused*/) override {
        std::this_thread::sleep_for(kPastTheWatchdog);
        return {wrong_};
      }

     private:
      std::vector<Result> wrong_;
    };
    return std::make_unique<LatePass>(slice.size());
  };
  setup.time_limit = Seconds(0.1);
  EXPECT_TRUE(measure({stubborn}).series.at(0).wrong());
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
  EXPECT_EQ(run.series[0].slice_plan, start.series[0].slice_plan);
}

TEST_F(Measure, OnlyTheScheduleThatWasTooSlowIsLeftOut) {
  start.repetitions = 3;
  Solver base = solver("base", {1e-4});
  base.may_drop_out = true;
  for (const auto& [schedule, seconds] :
       {std::pair{Schedule::search, 1e3}, {Schedule::instances, 1e-4}}) {
    base.configurations.push_back(
        {{{"bricks", "set", "base", {schedule}, 2}, instances.size(), "steps"}, passes({seconds})});
  }
  for (int resumed = 0; resumed < 2; ++resumed) {
    start = measure({base});
    EXPECT_THAT(start.datasets.at(0).left_out, ElementsAre("base/search on 2 threads"));
    EXPECT_EQ(start.series.at(1).key.scheduling.name(), "instances");
    start.series.pop_back();
    start.complete = false;
  }
}

TEST_F(Measure, CountsWorkOnBatchesThatNoSlicingChanges) {
  const auto largest_batch = [&](double instance_seconds, bool vectorised) {
    Solver base = solver("base", {instance_seconds});
    base.vectorised = vectorised;
    const BatchWork batch = measure({base}).series.at(0).batch_work.back();
    EXPECT_EQ(batch.work, batch.instances);
    return batch.instances;
  };
  machine.noisy = false;
  EXPECT_EQ(largest_batch(5e-4, true), 200);
  EXPECT_EQ(largest_batch(2e-3, true), 32);
  EXPECT_EQ(largest_batch(2e-3, false), 200);
}

TEST(Workload, NoSolverIsTheJudgeOfItsOwnAnswers) {
  Workload workload(bricks_puzzle(), Instances(std::vector{narrow_board()}));
  workload.find_answers(Seconds(-1), Seconds(-1));
  const std::vector<Result> lie{{9999, true}};
  const Series liar{{.solver = "liar"}};
  for (int time = 0; time < 2; ++time) {
    EXPECT_EQ(workload.check(workload.select({0, 1}), lie, liar).value_or(Failure{}).verdict,
              kUnchecked);
  }
}

TEST(Slicing, ASliceIsAMillisecondUnlessLanesNeedMore) {
  const Budget ample{.seconds = 100, .repetitions = 10};
  EXPECT_EQ(plan_slices(8192, {0x1p-20, 0x1p-20}, ample), (SlicePlan{1, 7, 5, 1}));
  EXPECT_EQ(plan_slices(8192, {0x1p-20, 0x1p-20, 4096}, ample), (SlicePlan{1, 2, 5, 1}));
  EXPECT_EQ(plan_slices(100, {0x1p-20, 0x1p-20}, ample), (SlicePlan{1, 1, 5, 10}));
  EXPECT_EQ(plan_slices(1000, {0.5, 0.5}, ample), (SlicePlan{50, 20, 1, 1}));
}

}  // namespace
}  // namespace puzzlebench::testing
