// What reports say of users' programs, and of single instances.

#include <gmock/gmock.h>

#include "puzzlebench/bench/report/formats.hpp"
#include "puzzlebench/bench/runs/run_file.hpp"
#include "puzzlebench/generators/families/random.hpp"
#include "runs.hpp"

namespace puzzlebench::testing {
namespace {

using ::testing::Contains;
using ::testing::ContainsRegex;
using ::testing::HasSubstr;
using ::testing::Not;

std::vector<std::string> findings_in(const Run& run) {
  return reporting::make_report({&run, 1}).findings;
}

/// A program on two cores, which keeps so many of them busy.
Run planted_program(double speedup, double cores_busy) {
  Run run = empty_run(false);
  plant_dataset(run, "set");
  plant_serial(run, "mine", 1e-3).launches = 20;
  for (Repetition& one : plant_parallel(run, "mine", "program", speedup, 2).repetitions)
    one.timing.cpu_seconds = cores_busy * one.timing.seconds;
  return run;
}

TEST(ProgramScaling, SaysWhenNoSecondCoreWasUsed) {
  const auto said = Contains(HasSubstr("mine never used a second core"));
  EXPECT_THAT(findings_in(planted_program(1, 1)), said);
  EXPECT_THAT(findings_in(planted_program(1, 1.9)), Not(said)) << "its threads spin";
  EXPECT_THAT(findings_in(planted_program(1.5, 0.01)), Not(said)) << "its threads sleep";
}

TEST(ProgramScaling, DoesNotBlameAProgramForABusyMachine) {
  auto run = planted_program(1, 1);
  EXPECT_THAT(findings_in(run), Contains(HasSubstr("OMP_NUM_THREADS")));
  run.machine.other_load = 0.5;
  EXPECT_THAT(findings_in(run), Not(Contains(HasSubstr("OMP_NUM_THREADS"))));
  EXPECT_THAT(findings_in(run), Contains(HasSubstr("Other processes were using the cores")));
}

TEST(ProgramScaling, TellsIdleCoresFromWastedOnes) {
  EXPECT_THAT(to_text(planted_program(1.25, 1.25), false), HasSubstr("idle cores"));
  EXPECT_THAT(to_text(planted_program(1.25, 2), false), HasSubstr("more CPU time"));
  EXPECT_THAT(to_text(planted_program(1.25, 2), false),
              ContainsRegex("\n +2 +800 µs +1.25x +6[23]% +0.600 +1.60 ms"));
}

/// Instance n has n bombs. `flat` takes 100 µs for each, and `varied` as the function says.
Run planted_instances(const std::function<double(double bombs)>& microseconds) {
  Run run = empty_run(true);
  run.every_instance = true;
  DatasetInfo& dataset = plant_dataset(run, "set");
  dataset.instances = 200;
  dataset.source = "my set.txt";
  dataset.feature_names = {"width", "bombs"};
  plant_serial(run, "flat", 1e-4);
  plant_serial(run, "varied", 2e-4);
  for (std::uint64_t number = 1; number <= 200; ++number) {
    const auto bombs = static_cast<double>(number);
    dataset.features[number] = {12, bombs};
    run.series[0].cases.push_back({number, 1e-4});
    run.series[1].cases.push_back({number, 1e-6 * microseconds(bombs)});
  }
  return parse_run(to_json(run), "run");
}

TEST(EveryInstance, TheVirtualBestSolverTakesTheLeastTimeOnEach) {
  const auto run = planted_instances([](double bombs) { return bombs > 150 ? 20 : 300 + bombs; });
  const std::string text = to_text(run, false);
  EXPECT_THAT(text,
              ContainsRegex("virtual best +200 +80.0 µs +1.00x\n +flat +200 +150 +100 µs +1.25x"));
  EXPECT_THAT(text, ContainsRegex("varied +set +150 +450 µs"));
  EXPECT_THAT(text, HasSubstr("\npuzzlebench solve bricks 'my set.txt' --case 1 --show\n"));
  EXPECT_THAT(findings_in(run),
              Contains("varied is faster than flat on 100% of the instances with bombs ≥ 151, "
                       "and slower on 100% of the rest."));
}

TEST(EveryInstance, NoiseAloneNamesNoThreshold) {
  for (std::uint64_t seed = 0; seed < 50; ++seed) {
    Random random(seed, 0);
    const auto run = planted_instances([&](double /*bombs*/) { return random.between(50, 150); });
    EXPECT_THAT(findings_in(run), Not(Contains(HasSubstr("of the rest")))) << seed;
  }
}

TEST(Sweep, SaysWhereOneSolverOvertakesAnotherEvenBehindTheWinner) {
  auto run = empty_run(true);
  for (const auto& [bombs, pruned] : {std::pair{0.1, 9.0}, {0.2, 5.01}, {0.3, 2.0}}) {
    plant_dataset(run, "bombs=" + std::to_string(bombs)).sweep = {"random", "bombs", bombs};
    plant_serial(run, "pruned", pruned);
    plant_serial(run, "bitboard", 5);
    plant_serial(run, "fast", 1);
  }
  EXPECT_THAT(
      findings_in(run),
      Contains(
          "In bricks-random, as --bombs rises, pruned overtakes bitboard between 0.1 and 0.3."));
}

TEST(Baseline, RatiosOverSeveralDataSetsAreGeometricMeans) {
  auto run = empty_run(true);
  run.baseline_requested = true;
  for (const double old : {2.0, 8.0}) {
    plant_dataset(run, "set" + std::to_string(old)).baseline = "old";
    plant_serial(run, "old", old);
    plant_serial(run, "new", 1);
  }
  EXPECT_THAT(to_text(run, false),
              ContainsRegex("speed vs old.*\n +1 +new +ok +4.00x.*\n +2 +old +ok +1.00x"));
}

}  // namespace
}  // namespace puzzlebench::testing
