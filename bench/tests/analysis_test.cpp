#include "puzzlebench/bench/measure/analysis.hpp"

#include "puzzlebench/bench/measure/old_formats.hpp"
#include "puzzlebench/core/tests/support.hpp"
#include "runs.hpp"

namespace puzzlebench::testing {
namespace {

TEST(UnpairedAnalysis, GivesScalingAgainstTheSameSolversSerialTime) {
  auto run = run_of({{key_of("reference"), around(80)},
                     {key_of("fast"), around(8)},
                     {key_of("fast", "search", 4), around(4), 1100}});
  run.series[2].profile = {.busy = {4, 2, 1, 1}, .elapsed = 4, .critical_path = 3.2};
  const SeriesFigures row = analyse(run).at(0).rows.at(2);
  const Scaling scaling = row.scaling.value_or(Scaling{});
  EXPECT_NEAR(row.throughput.value, 25, 1e-9);
  EXPECT_NEAR(row.versus_baseline.value_or(Estimate{}).value, 20, 1e-9);
  EXPECT_NEAR(scaling.speedup.value, 2, 1e-9);
  EXPECT_NEAR(scaling.efficiency, 0.5, 1e-9);
  EXPECT_NEAR(scaling.serial_fraction.value_or(0), 1.0 / 3, 1e-9);
  EXPECT_NEAR(scaling.search_overhead.value_or(0), 0.1, 1e-9);
  EXPECT_NEAR(scaling.parallelism.value_or(0), 2.5, 1e-9);
  EXPECT_THAT(scaling.busy, ElementsAre(1, 0.5, 0.25, 0.25));
  EXPECT_EQ(scaling.limited_by, "critical path");
}

TEST(UnpairedAnalysis, RanksWithTiesAndWithoutStartUp) {
  auto run = run_of({{key_of("slow"), around(3)},
                     {key_of("a"), around(2, 0.1)},
                     {key_of("b"), around(2.02, 0.1)},
                     {key_of("program"), around(10)},
                     {key_of("wrong"), around(0.1)}});
  run.series[3].launches = 3;
  for (Repetition& repetition : run.series[3].repetitions) repetition.startup = 9;
  run.series[4].failure = Failure{};
  std::vector<std::string> ranks;
  const DatasetFigures figures = analyse(run).at(0);
  ranks.reserve(figures.ranking.size());
  for (const RankedSolver& solver : figures.ranking)
    ranks.push_back(std::to_string(solver.rank) + solver.name());
  EXPECT_THAT(ranks, ElementsAre("1program", "2a", "2b", "4slow"));
  EXPECT_NEAR(startup_of(*figures.ranking[0].series), 3, 1e-9);
}

TEST(UnpairedAnalysis, RoundsWelchsDegreesDownAsTheFirstReleaseDid) {
  EXPECT_EQ(ratio_in({.format = 1}, {around(1, 0.2)}, {around(1, 0.1)}).degrees, 5);  // Not 5.88.
}

TEST(UnpairedAnalysis, WarnsOfEachReasonToDoubt) {
  EXPECT_THAT(warnings_for(run_of({{key_of("a"), around(1)}})), IsEmpty());
  EXPECT_THAT(warnings_for(run_of({{key_of("a"), {1, 1}}})),
              ElementsAre(HasSubstr("Too few repetitions")));
  auto run = run_of({{key_of("a", "search", 8), {1, 1, 1.01, 0.99, 3}}});
  run.machine.optimised = false;
  run.machine.other_load = 0.9;
  EXPECT_THAT(warnings_for(run), ElementsAre(HasSubstr("debug build"), HasSubstr("More threads"),
                                             HasSubstr("loaded"), HasSubstr("Outliers")));
}

/// A paired run of a serial and a parallel series, on a machine whose speed swings widely.
auto paired_run(double speedup, double hardware_limit) {
  auto run = run_of({{key_of("reference"), {1, 2, 1.5, 3, 1}, 500}}, kRunFormat);
  Series& parallel = plant_parallel(run, "reference", "search", speedup, hardware_limit);
  for (Repetition& repetition : parallel.repetitions) repetition.work *= 2;
  return run;
}

Scaling scaling_in(const auto& run) {
  return analyse(run).at(0).rows.at(1).scaling.value_or(Scaling{});
}

TEST(PairedAnalysis, ASpeedupComesFromItsControls) {
  const auto run = paired_run(1.5, 1.875);
  const Scaling scaling = scaling_in(run);
  EXPECT_NEAR(scaling.speedup.low, 1.5, 1e-9);
  EXPECT_NEAR(scaling.speedup.high, 1.5, 1e-9);
  EXPECT_NEAR(scaling.hardware_limit.value_or(Estimate{}).value, 1.875, 1e-9);
  EXPECT_NEAR(scaling.fraction_of_limit.value_or(0), 0.8, 1e-9);
  EXPECT_NEAR(scaling.search_overhead.value_or(0), 1, 1e-9);
  const std::vector<SeriesFigures> rows = analyse(run).at(0).rows;
  EXPECT_NEAR(rows[1].throughput.value / rows[0].throughput.value, 1.5, 1e-9);
  EXPECT_NEAR(rows[1].versus_baseline.value_or(Estimate{}).value, 1.5, 1e-9);
}

TEST(PairedAnalysis, OnlyFormat2DerivesParallelThroughputFromTheSerialRow) {
  auto run = paired_run(1.5, 1.875);
  for (Repetition& repetition : run.series[0].repetitions) repetition.timing.seconds *= 2;
  const double measured = analyse(run).at(0).rows.at(1).throughput.value;
  EXPECT_NEAR(measured, kInstances * 1.5 / 1.7, 1e-9);
  EXPECT_THAT(warnings_for(run), IsEmpty());
  run.format = 2;
  EXPECT_NEAR(analyse(run).at(0).rows.at(1).throughput.value, measured / 2, 1e-9);
  EXPECT_THAT(warnings_for(run), ElementsAre(HasSubstr("estimated from slices")));
}

TEST(PairedAnalysis, NamesAQuotaThatTheThreadsExceed) {
  auto run = paired_run(1.1, 1.1);
  run.machine.cpu_quota = 2;
  EXPECT_THAT(warnings_for(run), IsEmpty());
  run.machine.cpu_quota = 1.1;
  EXPECT_THAT(warnings_for(run), ElementsAre(HasSubstr("CPU quota allows (1.1 cores)")));
  EXPECT_EQ(scaling_in(run).limited_by, "CPU quota");
}

TEST(PairedAnalysis, NamesHyperthreadsWhereTheyAreTheHardwaresLimit) {
  auto run = paired_run(1.2, 1.25);
  run.machine.topology.cpus = {{.id = 0}, {.id = 1, .sibling = 1}};
  EXPECT_EQ(scaling_in(run).limited_by, "hyperthreads");
}

TEST(PairedAnalysis, ALoadedMachineIsNotTheSchedulesFault) {
  EXPECT_EQ(scaling_in(paired_run(1.1, 1.15)).limited_by, "hardware limit");
  EXPECT_EQ(scaling_in(paired_run(1.1, 1.95)).limited_by, "search overhead");
}

TEST(PairedAnalysis, WorkersThatLostTheirCoresAreNotIdle) {
  const auto limit_at = [](double hardware_limit, double other_load, double longest_task) {
    auto run = paired_run(1, hardware_limit);
    run.machine.other_load = other_load;
    for (Repetition& repetition : run.series[1].repetitions) repetition.work = 500;
    run.series[1].profile = {.busy = {1, 0.3}, .elapsed = 1, .critical_path = longest_task};
    return scaling_in(run).limited_by;
  };
  EXPECT_EQ(limit_at(1.95, 0, 0.1), "load imbalance");
  EXPECT_EQ(limit_at(1.5, 0, 0.1), "hardware limit");
  EXPECT_EQ(limit_at(1.7, 0.5, 0.1), "machine busy");
  EXPECT_EQ(limit_at(1.7, 0.5, 1), "critical path");
}

TEST(PairedAnalysis, OnlyEarlierFormatsSubtractStartUp) {
  auto run = run_of({{key_of("program"), around(1)}, {key_of("slow"), around(500)}});
  run.series[0].launches = 1;
  for (Repetition& repetition : run.series[0].repetitions) repetition.startup = 0.999;
  const auto ranks_in = [&](std::uint64_t format) {
    run.format = format;
    const DatasetFigures figures = analyse(run).at(0);
    std::string ranks;
    for (const RankedSolver& solver : figures.ranking)
      ranks += solver.name() + std::to_string(solver.rank);
    for (const RankedSolver& solver : figures.lost_in_startup)
      ranks += " lost" + std::to_string(solver.rank);
    return ranks;
  };
  EXPECT_EQ(ranks_in(1), "slow2 lost1");
  EXPECT_EQ(ranks_in(2), "slow1 lost0");
  EXPECT_EQ(ranks_in(3), "program1slow2");
}

TEST(PairedAnalysis, SaysWhatWouldSettleAnInconclusiveRank) {
  auto run =
      run_of({{key_of("a"), {1, 1, 1, 1, 1}}, {key_of("b"), around(1.01, 0.05)}}, kRunFormat);
  run.repetitions = 0;
  run.precision = 0.01;
  run.spent = 2;
  run.from_compare = true;
  run.datasets[0].confirmed = 1;
  run.machine.frequency_scaling = true;
  EXPECT_TRUE(analyse(run).at(0).ranking.at(1).inconclusive);
  // Two standard errors are 4.85%, which takes 4.85 squared times as long to bring to the 1% gap.
  EXPECT_THAT(warnings_for(run), ElementsAre(HasSubstr("frequency scaling"),
                                             HasSubstr("1 shared rank. Try --seconds 42.")));
  run.spent = 600;
  EXPECT_THAT(warnings_for(run).back(), HasSubstr("no run of a practical length"));
}

TEST(PairedAnalysis, WarnsOfAWideIntervalOnWhichNoRankHangsOnlyIfAskedForAPrecision) {
  auto run = run_of({{key_of("a"), {1, 1, 1, 1, 1}}, {key_of("b"), around(100, 0.05)}}, kRunFormat);
  run.from_compare = true;
  run.datasets[0].confirmed = 1;
  run.precision = 0.01;
  EXPECT_THAT(warnings_for(run), IsEmpty());
  run.precision_requested = true;
  EXPECT_THAT(warnings_for(run), ElementsAre(HasSubstr("1 of 1 ratio missed ±1%")));
}

TEST(PairedAnalysis, TheRemedyIsForTheTieAndNotForTheRatioToTheFastest) {
  auto run = run_of({{key_of("a"), {1, 1, 1, 1, 1}},
                     {key_of("b"), around(1.01, 0.05)},
                     {key_of("quick"), around(0.01, 0.5)}},
                    kRunFormat);
  run.from_compare = true;
  run.datasets[0].confirmed = 1;
  run.repetitions = 0;
  run.precision = 0.01;
  run.spent = 2;
  EXPECT_THAT(warnings_for(run), ElementsAre(HasSubstr("Try --seconds 42.")));
}

}  // namespace
}  // namespace puzzlebench::testing
