// Speedups, on a fake machine.

#include "fake_machine.hpp"
#include "puzzlebench/bench/runs/run_file.hpp"

namespace puzzlebench::testing {
namespace {

using ::testing::Contains;

class Speedup : public FakeSession {
 protected:
  Speedup() {
    machine.noisy = false;
    start = {.machine = {.usable_cores = 16}, .precision = 0.05};
  }

  /// It shares out its instances, on each of these numbers of threads.
  Solver scaling_solver(const std::string& name, Cost cost, const std::vector<int>& counts) {
    Solver made = solver(name, cost);
    for (const int threads : counts) {
      cost.threads = threads;
      made.configurations.push_back(
          {.series = {{"bricks", "set", name, {Schedule::instances}, threads},
                      instances.size(),
                      "steps"},
           .prepare = passes(cost)});
    }
    return made;
  }

  [[nodiscard]] std::vector<FakeMachine::Reading> readings_on(int threads) const {
    std::vector<FakeMachine::Reading> some = machine.readings;
    std::erase_if(some, [&](const auto& reading) { return reading.threads != threads; });
    return some;
  }

  static Scaling scaling_of_row(const RunOf& run, std::size_t row) {
    return analyse(run).at(0).rows.at(row).scaling.value_or(Scaling{});
  }
};

TEST_F(Speedup, IsThatOfAPassOverTheWholeDataSetInItsOrder) {
  const auto speedup_with_long_instance_at = [&](std::size_t place) {
    instances.assign(201, narrow_board());
    instances[place] = wide_board();
    const RunOf run = measure({scaling_solver("base", {1e-3, 0.1}, {2})});
    EXPECT_EQ(run.series.at(1).sample(), 0);
    return scaling_of_row(run, 1).speedup.value;
  };
  EXPECT_NEAR(speedup_with_long_instance_at(0), 0.3 / 0.15, 1e-9);
  EXPECT_NEAR(speedup_with_long_instance_at(200), 0.3 / 0.2, 1e-9);
}

TEST_F(Speedup, StoresWhatTheClockRead) {
  machine.noisy = true;
  start.repetitions = 5;
  const RunOf run = measure({scaling_solver("base", {1e-3}, {2})});
  const std::vector<FakeMachine::Reading> readings = readings_on(2);
  ASSERT_EQ(readings.size(), 5);
  std::vector<double> serial_readings;
  for (const auto& reading : readings_on(1)) serial_readings.push_back(reading.timing.seconds);
  double serial = 0;
  double parallel = 0;
  for (std::size_t round = 0; const Repetition& stored : run.series.at(1).repetitions) {
    const double serial_seconds = stored.controls.value_or(Controls{}).serial_seconds;
    EXPECT_EQ(stored.timing.seconds, readings[round].timing.seconds);
    EXPECT_EQ(stored.timing.cpu_seconds, readings[round++].timing.cpu_seconds);
    EXPECT_THAT(serial_readings, Contains(serial_seconds));
    serial += serial_seconds;
    parallel += stored.timing.seconds;
  }
  EXPECT_NEAR(scaling_of_row(run, 1).speedup.value, serial / parallel, 1e-9);
  EXPECT_NEAR(analyse(run).at(0).rows.at(1).throughput.value, 5 * 200 / parallel, 1e-6);
}

TEST_F(Speedup, EachRoundReversesTheOrderOfTheLast) {
  start.repetitions = 3;
  (void)measure({scaling_solver("base", {1e-3}, {2, 4})});
  std::vector<int> order;
  for (const auto& reading : machine.readings) {
    if (reading.instances == instances.size()) order.push_back(reading.threads);
  }
  EXPECT_THAT(order, ElementsAre(1, 2, 4, 4, 2, 1, 1, 2, 4));
}

TEST_F(Speedup, AQuickParallelPassIsRepeatedWithinItsTiming) {
  start.repetitions = 3;
  const Series series = measure({scaling_solver("base", {1e-3}, {16})}).series.at(1);
  EXPECT_NEAR(series.repetitions.at(2).timing.seconds, 0.013, 1e-9);
  EXPECT_EQ(series.repetitions.at(2).timing.iterations, 7);
}

TEST_F(Speedup, OneSampleServesEveryThreadCountWhereTheWholeDoesNotFit) {
  instances = boards(2000);
  const RunOf run = measure({scaling_solver("base", {5e-3}, {2, 4, 16})});
  const std::uint64_t sample = run.series.at(1).batch_sample();
  EXPECT_GE(sample, 32);
  for (const Series& series : std::span(run.series).subspan(1)) {
    EXPECT_EQ(series.batch_sample(), sample);
    EXPECT_EQ(series.instances, sample);
    for (const auto& reading : readings_on(series.key.threads))
      EXPECT_EQ(reading.instances, sample);
  }
  EXPECT_NEAR(scaling_of_row(run, 3).speedup.value, 16, 1e-9);
  EXPECT_LT(run.spent, 4.4);
}

TEST_F(Speedup, ASampleThatCannotFillTheThreadsIsNamedAsTheLimit) {
  setup.sample = 5;
  const Scaling scaling = scaling_of_row(measure({scaling_solver("base", {0.02}, {16})}), 1);
  EXPECT_NEAR(scaling.speedup.value, 5, 1e-9);
  EXPECT_EQ(scaling.limited_by, "too few instances");
}

TEST_F(Speedup, ABatchThatProvesTooLongShrinksAndTheRunKeepsItsTime) {
  Solver base = scaling_solver("base", {1e-3}, {2});
  base.parallel()[0].prepare = passes({.narrow = 0.05, .threads = 2});
  const RunOf run = measure({base});
  EXPECT_GT(run.series.at(1).batch_sample(), 0);
  EXPECT_GE(run.series.at(1).repetitions.size(), kEnoughRepetitions);
  EXPECT_NEAR(scaling_of_row(run, 1).speedup.value, 0.04, 1e-9);
  EXPECT_LT(run.spent, 4.4);
}

TEST_F(Speedup, EachBatchSpansTheRun) {
  machine.noisy = true;
  start.precision = 1e-6;
  setup.seconds = Seconds(20);
  (void)measure({scaling_solver("base", {1e-3}, {2}), scaling_solver("quick", {1e-4}, {4})});
  for (const int threads : {2, 4}) {
    EXPECT_LT(readings_on(threads).front().start, 0.2 * machine.seconds);
    EXPECT_GT(readings_on(threads).back().start, 0.8 * machine.seconds);
  }
}

TEST_F(Speedup, TheHardwaresLimitComesFromAShortControl) {
  start.repetitions = 3;
  Solver base = scaling_solver("base", {1e-3}, {2});
  base.parallel()[0].control = passes({1.25e-3});
  const RunOf run = measure({base});
  EXPECT_NEAR(scaling_of_row(run, 1).hardware_limit.value_or(Estimate{}).value, 1.6, 1e-9);
  const Controls controls = run.series.at(1).repetitions.at(0).controls.value_or(Controls{});
  EXPECT_NEAR(controls.readings.value_or(ControlReadings{}).alone_seconds, 0.02, 0.002);
}

TEST_F(Speedup, ACostlyControlIsTakenInFewerRoundsAndTheRunKeepsItsTime) {
  machine.noisy = true;
  start.precision = 1e-6;
  Solver base = scaling_solver("base", {1e-4}, {2, 4, 8, 16});
  for (Configuration& one : base.parallel()) one.control = passes({1e-4 * one.series.key.threads});
  const RunOf run = measure({base});
  const std::vector<Repetition>& rounds = run.series.at(1).repetitions;
  const auto controls = std::ranges::count_if(rounds, [](const Repetition& round) {
    return round.controls.value_or(Controls{}).readings.has_value();
  });
  EXPECT_GT(controls, 1);
  EXPECT_LT(3 * controls, rounds.size());
  EXPECT_LT(run.spent, 4.8);
}

TEST_F(Speedup, AWrongParallelAnswerCostsOnlyThatRow) {
  Solver base = scaling_solver("base", {1e-4}, {2, 4});
  base.parallel()[0].prepare = passes({.narrow = 1e-4, .error = 1, .threads = 2});
  const RunOf run = measure({base});
  EXPECT_TRUE(run.series.at(1).wrong());
  EXPECT_NEAR(scaling_of_row(run, 1).speedup.value, 4, 1e-9);
}

TEST_F(Speedup, AResumedRunKeepsItsBatch) {
  start.repetitions = 5;
  start = parse_run(to_json(measure({scaling_solver("base", {0.02}, {2})})), "run");
  start.complete = false;
  for (Series& series : start.series) series.repetitions.resize(3);
  setup.seconds *= 100;
  const Series resumed = measure({scaling_solver("base", {0.02}, {2})}).series.at(1);
  ASSERT_EQ(resumed.repetitions.size(), 5);
  EXPECT_GT(resumed.batch_sample(), 0);
  EXPECT_EQ(resumed.repetitions[4].sampled, start.series[1].batch_sample());
}

TEST(BatchSize, IsTheWholeDataSetIfThreeRoundsFit) {
  const RoundCost cost{.instance_seconds = 1e-3, .optimistic_seconds = 1e-3};
  EXPECT_EQ(batch_size(1000, cost, {.seconds = 4}), 1000);
  EXPECT_EQ(batch_size(1000, cost, {.seconds = 2.9}), 128);
  EXPECT_EQ(batch_size(1000, cost, {.seconds = 2.9, .sample = 48}), 48);
}

TEST(BatchSize, FillsTheShortestTimingsHoweverShortTheRun) {
  const RoundCost cost{
      .instance_seconds = 1e-5, .optimistic_seconds = 1e-5, .control_seconds = 0.04};
  EXPECT_EQ(batch_size(20'000, cost, {.seconds = 0.1}), 2048);
}

TEST(BatchSize, ASampleGivesUpRoundsToFillTheThreads) {
  const RoundCost cost{.instance_seconds = 1e-3, .optimistic_seconds = 1e-3, .enough = 4096};
  EXPECT_EQ(batch_size(10'000, cost, {.seconds = 2.9}), 256);
}

}  // namespace
}  // namespace puzzlebench::testing
