#include <set>

#include "puzzlebench/bench/measure/analysis.hpp"
#include "puzzlebench/bench/measure/regression.hpp"
#include "puzzlebench/bench/measure/variant_job.hpp"
#include "puzzlebench/bench/runs/run_file.hpp"
#include "puzzlebench/core/tests/fixed_instances.hpp"
#include "puzzlebench/core/tests/support.hpp"
#include "runs.hpp"

namespace puzzlebench::testing {
namespace {

using ::testing::Contains;
using Kind = Change::Kind;

/// Five times within `noise` of `seconds`.
std::vector<double> around(double seconds, double noise = 0.01) {
  std::vector<double> times;
  for (const double step : {0.0, 1.0, -1.0, 0.5, -0.5})
    times.push_back(seconds * std::exp(step * noise));
  return times;
}

TEST(Session, InterleavesRepetitions) {
  std::vector<std::string> timed;
  const auto run =
      measure({{key_of("a"), around(1)}, {key_of("b"), around(2)}, {key_of("c"), around(3)}},
              {.repetitions = 5}, timed);
  ASSERT_EQ(timed.size(), 15);
  for (auto round = timed.begin(); round != timed.end(); round += 3) {
    EXPECT_THAT(std::set(round, round + 3), ElementsAre("a", "b", "c"));
  }
  EXPECT_EQ(run.series[0].repetitions[0].timing.iterations, 5);  // 10 ms passes fill 50 ms.
}

TEST(Session, ResumingDoesOnlyTheRest) {
  const std::vector<Script> scripts{{key_of("a"), around(1)}, {key_of("b"), around(2)}};
  auto cut = run_of(scripts);
  cut.series[1].repetitions.resize(3);
  std::vector<std::string> timed;
  EXPECT_EQ(measure(scripts, cut, timed).series[1].repetitions.size(), 5);
  EXPECT_THAT(timed, ElementsAre("b", "b"));
  cut.datasets[0].sha256 = "another";
  EXPECT_THAT(error_of([&] { return measure(scripts, cut, timed); }), HasSubstr("has changed"));
}

TEST(Job, AWrongVariantFailsItsTrialAndAHardInstanceRunsOutOfTime) {
  const Variant<Bricks> lazy{"lazy", "", "",
                             [](const auto& /*board*/, auto& search) { search.offer(999, {}); }};
  const Workload<Bricks> easy({"set", small_set<Bricks>(5)}, Workers(), Seconds(100));
  const Failure wrong = variant_job<Bricks>(lazy, easy, {Schedule::search, 2})
                            .trial(Seconds(100))
                            .failure.value_or(Failure{});
  EXPECT_THAT(wrong.message, HasSubstr("disagrees on instance 1: it gave 999"));
  const Workload<Bricks> hard({"set", {full_board(1, 16, 16, 16)}}, Workers(), Seconds(0));
  const Trial late =
      variant_job<Bricks>(exhaustive_variant<Bricks>(), hard, {}).trial(Seconds(0.01));
  EXPECT_TRUE(late.failure.value_or(Failure{}).out_of_time);
}

TEST(Analysis, GivesScalingAgainstTheSameSolversSerialTime) {
  auto run = run_of({{key_of("reference"), around(80)},
                     {key_of("fast"), around(8)},
                     {key_of("fast", "search", 4), around(4), 1100}});
  run.series[2].profile = {.busy = {4, 2, 1, 1}, .elapsed = 4, .critical_path = 3.2};
  const Row row = analyse(run).at(0).rows.at(2);
  const Scaling scaling = row.scaling.value_or(Scaling{});
  EXPECT_NEAR(row.throughput.value, 25, 1e-9);
  EXPECT_NEAR(row.versus_reference.value_or(Estimate{}).value, 20, 1e-9);
  EXPECT_NEAR(scaling.speedup.value, 2, 1e-9);
  EXPECT_NEAR(scaling.efficiency, 0.5, 1e-9);
  EXPECT_NEAR(scaling.serial_fraction.value_or(0), 1.0 / 3, 1e-9);
  EXPECT_NEAR(scaling.extra_work.value_or(0), 0.1, 1e-9);
  EXPECT_NEAR(scaling.ceiling.value_or(0), 2.5, 1e-9);
  EXPECT_THAT(scaling.busy, ElementsAre(1, 0.5, 0.25, 0.25));
  EXPECT_EQ(scaling.limited_by, "longest task");
}

TEST(Analysis, RanksWithTiesAndWithoutStartUp) {
  auto run = run_of({{key_of("slow"), around(3)},
                     {key_of("a"), around(2, 0.1)},
                     {key_of("b"), around(2.02, 0.1)},
                     {key_of("program"), around(10)},
                     {key_of("wrong"), around(0.1)}});
  run.series[3].launches = 3;
  for (Repetition& repetition : run.series[3].repetitions) repetition.startup = 9;
  run.series[4].failure = Failure{};
  std::vector<std::string> places;
  const Section section = analyse(run).at(0);
  places.reserve(section.ranking.size());
  for (const Place& place : section.ranking)
    places.push_back(std::to_string(place.rank) + place.series->key.solver);
  EXPECT_THAT(places, ElementsAre("1program", "2a", "2b", "4slow"));
  EXPECT_NEAR(section.ranking[0].startup, 3, 1e-9);
}

TEST(Analysis, WarnsOfEachReasonToDoubt) {
  EXPECT_THAT(warnings_for(run_of({{key_of("a"), around(1)}})), IsEmpty());
  EXPECT_THAT(warnings_for(run_of({{key_of("a"), {1, 1}}})),
              ElementsAre(HasSubstr("Too few repetitions")));
  auto run = run_of({{key_of("a", "search", 8), {1, 1, 1.01, 0.99, 3}}});
  run.machine.optimised = false;
  run.machine.other_load = 0.9;
  EXPECT_THAT(warnings_for(run), ElementsAre(HasSubstr("debug build"), HasSubstr("More threads"),
                                             HasSubstr("loaded"), HasSubstr("Outliers")));
}

/// The verdict on one benchmark, among `others` that did not change.
Kind verdict(const std::vector<double>& before, const std::vector<double>& after, int others = 0) {
  const auto with_others = [&](const std::vector<double>& seconds) {
    std::vector<Script> scripts{{key_of("a"), seconds}};
    for (int other = 0; other < others; ++other)
      scripts.push_back({key_of(std::to_string(other)), before});
    return run_of(scripts);
  };
  return compare_runs(with_others(before), with_others(after), 0.05).changes.at(0).kind;
}

TEST(Regression, NeedsBothSignificanceAndSize) {
  EXPECT_EQ(verdict(around(1), around(1.2)), Kind::slower);
  EXPECT_EQ(verdict(around(1), around(0.8)), Kind::faster);
  EXPECT_EQ(verdict(around(1), around(1.04)), Kind::same);
  EXPECT_EQ(verdict(around(1, 0.5), around(1.2, 0.5)), Kind::unclear);
  EXPECT_EQ(verdict(around(1, 0.03), around(1.06, 0.03)), Kind::unclear);
  EXPECT_EQ(verdict({1, 1}, {2, 2}), Kind::too_few);
}

TEST(Regression, AllowsForTheNumberOfComparisons) {
  EXPECT_EQ(verdict(around(1, 0.1), around(1.13 * 1.05, 0.1)), Kind::slower);
  EXPECT_EQ(verdict(around(1, 0.1), around(1.13 * 1.05, 0.1), 20), Kind::unclear);
}

TEST(Regression, CountsATimeOutOnlyIfItIsFarBeyondTheOldTime) {
  const auto before = run_of({{key_of("a"), around(1)}});
  auto after = before;
  after.series[0].failure = Failure{.out_of_time = true, .seconds = 1.5};
  EXPECT_EQ(compare_runs(before, after, 0.05).changes.at(0).kind, Kind::unmeasured);
  after.series[0].failure = Failure{.out_of_time = true, .seconds = 3};
  EXPECT_EQ(compare_runs(before, after, 0.05).changes.at(0).kind, Kind::slower);
}

TEST(Regression, ComparesOnlyLikeWithLike) {
  const auto before = run_of({{key_of("a"), around(1)}, {key_of("gone"), around(1)}});
  auto after = run_of({{key_of("a"), around(9)}, {key_of("new"), around(1)}});
  after.datasets[0].sha256 = "another";
  after.machine.cpu = "another";
  const Difference difference = compare_runs(before, after, 0.05);
  EXPECT_EQ(difference.changes.at(0).kind, Kind::other_data);
  EXPECT_THAT(difference.only_before, ElementsAre(HasSubstr("gone")));
  EXPECT_THAT(difference.only_after, ElementsAre(HasSubstr("new")));
  EXPECT_THAT(difference.warnings, Contains(HasSubstr("machines differ")));
}

TEST(RunFile, KeepsEverything) {
  auto run = run_of({{key_of("a"), {1, 2}}, {key_of("b\"", "search", 2), {4, 8}}});
  run.series[0].instance_times = {1, 2, 3, 4, 5};
  run.series[1].profile = {{1, 2}, 3, 4, 5};
  run.series[1].failure = {true, "late", 1, 7};
  const auto read = parse_run(to_json(run), "run");
  EXPECT_EQ(to_json(read), to_json(run));
  EXPECT_EQ(read.series.at(1).key, run.series[1].key);
  EXPECT_DOUBLE_EQ(read.series.at(1).repetitions.at(1).timing.seconds, 8);
}

TEST(RunFile, ADamagedOrNewerOneIsRefused) {
  const std::string text = to_json(run_of({{key_of("a"), {1}}}));
  const auto refusal = [&](std::string_view from, std::string_view to) {
    return error_of([&] {
      return parse_run(std::string(text).replace(text.find(from), from.size(), to), "run");
    });
  };
  EXPECT_THAT(refusal("]}\n", ""), HasSubstr("not valid JSON"));
  EXPECT_THAT(refusal(R"("format_version":1)", R"("format_version":2)"),
              HasSubstr("format 2 is newer"));
  EXPECT_THAT(refusal(R"("real_time":)", R"("real_time":-)"),
              HasSubstr("benchmarks[0].real_time: expected"));
  EXPECT_THAT(refusal("maze/set", "maze/other"), HasSubstr("lacks its data set"));
}

}  // namespace
}  // namespace puzzlebench::testing
