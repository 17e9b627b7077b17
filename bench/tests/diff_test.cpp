#include "puzzlebench/bench/diff/changes.hpp"
#include "puzzlebench/bench/diff/rendering.hpp"
#include "puzzlebench/bench/runs/merge.hpp"
#include "puzzlebench/core/tests/support.hpp"
#include "runs.hpp"

namespace puzzlebench::testing {
namespace {

using ::testing::AllOf;
using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using Kind = Change::Kind;
using Times = std::vector<double>;

/// The benchmark "a" with these times, and some others that always have `usual` ones.
Run run_with(const Times& times, int others = 0, const Times& usual = {}) {
  Run run = run_of({{key_of("a"), times}}, kRunFormat);
  for (int other = 1; other <= others; ++other)
    plant_series(run, {key_of(std::to_string(other)), usual});
  return run;
}

Kind verdict_on(const Run& before, const Run& after, Criteria criteria = {0.05}) {
  return compare_runs(before, after, criteria).changes.at(0).kind;
}

Kind verdict_on(const Times& before, const Times& after, int others = 0) {
  return verdict_on(run_with(before, others, before), run_with(after, others, before));
}

TEST(Diff, NeedsBothSignificanceAndSize) {
  EXPECT_EQ(verdict_on(around(1), around(1.2)), Kind::slower);
  EXPECT_EQ(verdict_on(around(1), around(0.8)), Kind::faster);
  EXPECT_EQ(verdict_on(around(1, 0.002), around(1.04, 0.002)), Kind::same);
  EXPECT_EQ(verdict_on(around(1, 0.5), around(1.2, 0.5)), Kind::unclear);
  EXPECT_EQ(verdict_on(around(1, 0.5), around(1, 0.5)), Kind::unclear);
  EXPECT_EQ(verdict_on(Times{1, 1}, Times{2, 2}), Kind::too_few);
}

TEST(Diff, AllowsForTheNumberOfComparisons) {
  EXPECT_EQ(verdict_on(around(1, 0.1), around(1.2 * 1.05, 0.1)), Kind::slower);
  EXPECT_EQ(verdict_on(around(1, 0.1), around(1.2 * 1.05, 0.1), 20), Kind::unclear);
}

TEST(Diff, CancelsTheNoiseThatTurnsShare) {
  const auto before = run_with(around(1, 0.5));
  const auto after = run_with(around(1.06, 0.5));
  EXPECT_EQ(verdict_on(before, after), Kind::unclear);
  EXPECT_EQ(verdict_on(before, after, {.threshold = 0.05, .together = true}), Kind::slower);
}

TEST(Diff, GivesTheExactChangeInWorkAndAGeometricMean) {
  const auto before = run_with(around(1), 1, around(1));
  auto after = run_with(around(4), 1, around(1));
  for (Repetition& repetition : after.series[0].repetitions) repetition.work = 1001;
  const Difference times = compare_runs(before, after, {0.05});
  EXPECT_NEAR(times.mean_ratio.value_or(Estimate{}).value, 2, 1e-9);
  EXPECT_NEAR(times.changes[0].work_ratio.value_or(0), 1.001, 1e-12);
  EXPECT_EQ(verdict_on(before, after, {0.05, Metric::work}), Kind::same);
  EXPECT_EQ(verdict_on(before, after, {0, Metric::work}), Kind::slower);
}

TEST(Diff, CountsATimeOutOnlyIfItIsFarBeyondTheOldPace) {
  auto before = run_with(around(1));
  auto after = before;
  const auto late = [](double seconds, std::uint64_t solved) {
    return Failure{.out_of_time = true, .seconds = seconds, .solved = solved};
  };
  after.series[0].failure = late(1.5, 90);
  EXPECT_EQ(verdict_on(before, after), Kind::unmeasured);
  EXPECT_FALSE(compare_runs(before, after, {0.05}).compared_anything());
  after.series[0].failure = late(3, 0);
  EXPECT_EQ(verdict_on(before, after), Kind::slower);
  after.series[0].failure = late(1, 20);
  EXPECT_EQ(verdict_on(before, after), Kind::slower);
  before.series[0].failure = late(1, 80);
  EXPECT_EQ(verdict_on(before, after), Kind::slower);
  before.series[0].failure = late(1, 25);
  EXPECT_EQ(verdict_on(before, after), Kind::unmeasured);
}

TEST(Diff, ComparesOnlyLikeWithLike) {
  const auto before = run_with(around(1), 1, around(1));
  auto after = run_with(around(9), 1, around(1));
  after.series[1].key.solver = "new";
  after.series[1].failure = Failure{.message = "disagrees"};
  after.datasets[0].sha256 = "another";
  after.machine.cpu = "another";
  const Difference difference = compare_runs(before, after, {0.05});
  EXPECT_EQ(difference.changes.at(0).kind, Kind::other_data);
  EXPECT_THAT(difference.only_before, ElementsAre(HasSubstr("set/1/")));
  EXPECT_THAT(difference.only_after, ElementsAre(HasSubstr("new")));
  EXPECT_THAT(difference.failure_messages(), ElementsAre(HasSubstr("disagrees")));
  EXPECT_THAT(difference.warnings, Contains(HasSubstr("machines differ")));
}

TEST(Diff, ComparesParallelTimesOnlyOnTheSameBatch) {
  const auto on_batch_of = [](std::uint64_t instances) {
    auto run = run_with(around(1));
    for (Repetition& repetition : run.series[0].repetitions) repetition.sampled = instances;
    return run;
  };
  EXPECT_EQ(verdict_on(on_batch_of(16), on_batch_of(16)), Kind::same);
  EXPECT_EQ(verdict_on(on_batch_of(16), on_batch_of(32)), Kind::other_data);
}

TEST(Diff, CatchesALostSpeedupThatShrankTheBatch) {
  const auto with_speedup = [](double speedup, std::uint64_t batch) {
    auto run = run_with(around(1));
    run.series[0].key.scheduling = {Schedule::search};
    for (Repetition& repetition : run.series[0].repetitions) {
      repetition.sampled = batch;
      repetition.controls = {speedup, 0, 1};
    }
    return run;
  };
  EXPECT_EQ(verdict_on(with_speedup(1.9, 0), with_speedup(0.5, 16)), Kind::slower);
  EXPECT_EQ(verdict_on(with_speedup(1.9, 0), with_speedup(1.6, 16)), Kind::other_data);
}

TEST(Diff, TakesWorkFromTheLargestBatchThatBothRunsHave) {
  auto before = run_with(around(1));
  before.series[0].cases = {{1, 0.1, 10}};
  before.series[0].batch_work = {{1, 10}, {2, 30}, {4, 70}};
  auto after = before;
  after.series[0].batch_work.pop_back();
  for (Repetition& repetition : after.series[0].repetitions) ++repetition.work;  // Other slices.
  EXPECT_EQ(verdict_on(before, after, {0, Metric::work}), Kind::same);
  ++after.series[0].batch_work[1].work;
  EXPECT_EQ(verdict_on(before, after, {0, Metric::work}), Kind::slower);
}

TEST(Diff, EndsByCountingWhatGotNoVerdict) {
  const auto before = run_with({1, 1}, 1, {1, 1});
  const auto after = run_with({5.16, 5.16});
  const Difference difference = compare_runs(before, after, {0.05});
  EXPECT_THAT(
      to_text(difference),
      AllOf(Not(HasSubstr("No significant slowdown")),
            ::testing::EndsWith("No verdict on 2 of 2 benchmarks: 1 with too few repetitions, "
                                "1 only in the old one.\n")));
  EXPECT_EQ(difference.uncompared.size(), 2);
}

/// A shard of three, with a data set and a series for each name.
StoredRun part_of(std::uint64_t index, const std::vector<std::string>& names,
                  const std::string& command = "bench") {
  Run run{.command = command, .complete = true};
  run.shards = {{index, 3, {.host = "node" + std::to_string(index)}}};
  for (const std::string& name : names) {
    run.datasets.push_back({.puzzle = "maze", .name = name, .shard = index});
    run.series.push_back({{"maze", name, "fast"}});
  }
  return {command + std::to_string(index), run};
}

TEST(Shards, MergeInTheOrderOfTheirCommandAndKeepTheirMachines) {
  const std::vector parts{part_of(3, {}), part_of(2, {"b"}), part_of(1, {"a", "c"})};
  const auto runs = merge_shards(parts);
  ASSERT_EQ(runs.size(), 1);
  EXPECT_EQ(names_of(runs[0].datasets), "a, b, c");
  EXPECT_EQ(runs[0].series.size(), 3);
  EXPECT_EQ(runs[0].machine_of(runs[0].datasets[1]).host, "node2");
}

TEST(Shards, OneThatIsMissingRepeatedOrForeignIsNamed) {
  const auto refusal = [](const std::vector<StoredRun>& parts) {
    return error_of([&] { return merge_shards(parts); });
  };
  EXPECT_THAT(refusal({part_of(1, {}), part_of(3, {})}), HasSubstr("missing: 2/3"));
  EXPECT_THAT(refusal({part_of(1, {}), part_of(1, {})}), HasSubstr("shard 1/3 is given twice"));
  EXPECT_THAT(refusal({part_of(1, {}), part_of(2, {}), part_of(3, {}, "other")}),
              AllOf(HasSubstr("other3"), HasSubstr("different commands")));
}

}  // namespace
}  // namespace puzzlebench::testing
