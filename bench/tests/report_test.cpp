#include <gmock/gmock.h>

#include <algorithm>
#include <map>

#include "puzzlebench/bench/report/collections.hpp"
#include "puzzlebench/bench/report/formats.hpp"
#include "puzzlebench/bench/report/plots.hpp"
#include "puzzlebench/bench/report/wording.hpp"
#include "puzzlebench/bench/terminal/figures.hpp"
#include "puzzlebench/bench/terminal/lists.hpp"
#include "puzzlebench/core/text/unicode.hpp"
#include "runs.hpp"

namespace puzzlebench::testing {
namespace {

using namespace reporting;
using ::testing::AllOf;
using ::testing::Contains;
using ::testing::ContainsRegex;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;
using Runs = std::vector<puzzlebench::Run>;

std::map<std::string, std::string> charts_of(const Runs& runs) {
  std::map<std::string, std::string> charts;
  for (const Chart& chart : charts_in(make_report(runs)))
    EXPECT_TRUE(charts.emplace(chart.name, chart.svg).second) << chart.name;
  return charts;
}

/// A field of the first row that holds `words`. No field may hold a comma.
std::string field(const std::string& csv, const std::string& words, const std::string& head) {
  const auto fields = [](std::string line) {
    std::ranges::replace(line, ',', '\n');
    return lines_of(line + '\n');
  };
  const Texts lines = lines_of(csv);
  const Texts heads = fields(lines.at(0));
  for (const std::string& line : lines) {
    if (line.find(words) != std::string::npos)
      return fields(line).at(std::ranges::find(heads, head) - heads.begin());
  }
  return "no such row";
}

void expect_to_fit_a_screen(const std::string& text) {
  EXPECT_LE(lines_of(text).size(), 66) << text;
  for (const std::string& line : lines_of(text)) EXPECT_LE(count_code_points(line), 100) << line;
}

TEST(Screen, HoldsTheDefaultRunWithSerialAgainstParallelFirst) {
  const std::string text = to_text(planted_bench(), false);
  expect_to_fit_a_screen(text);
  EXPECT_THAT(text, StartsWith("* On 2 threads, reference has a speedup of 1.90x across instances "
                               "and 1.80x within a search"));
  EXPECT_THAT(text, ContainsRegex("12 first-drop columns +1.70x +1.70k +87%"));
  EXPECT_THAT(text, AllOf(HasSubstr("within a search, 144 tasks"), Not(HasSubstr("cells solves")),
                          HasSubstr("on 48 of 100 instances: reference")));
  EXPECT_THAT(to_text(planted_bench(), true),
              AllOf(HasSubstr("cells solves"), HasSubstr("Projected speedups (simulated)")));
}

TEST(Screen, HoldsTheScalingCurvesOfALargeMachineAndMarksItsHyperthreads) {
  auto run = planted_bench({2, 4, 8, 16, 32, 64});
  for (int cpu = 0; cpu < 64; ++cpu)
    run.machine.topology.cpus.push_back({.id = cpu, .core = cpu % 32, .sibling = cpu / 32});
  const std::string text = to_text(run, false);
  expect_to_fit_a_screen(text);
  EXPECT_THAT(text, ContainsRegex(" 4 +8 +16 +32 threads +64\\*"));
  EXPECT_THAT(text, ContainsRegex("3.80 +7.60 +15.2 +30.4x +60.8"));
  EXPECT_THAT(charts_of({run}).at("bricks-set0-threads"), HasSubstr("hyperthreads"));
}

TEST(Screen, RanksOnlyWhatWasMeasured) {
  const std::string text = to_text(planted_compare(), false);
  EXPECT_THAT(text, ContainsRegex("\n +2 +kim +ok +1,000x \\S+ +1.00 ms .* 12.0 MB\n"));
  EXPECT_THAT(text, ContainsRegex("\n +lee +lost in start-up +≤ 1.00 ms"));
  EXPECT_THAT(text, HasSubstr("Failures\npark: compile error on bricks-set: does not compile\n"));
}

TEST(Screen, RanksOverSeveralDataSetsInOneTable) {
  auto run = empty_run(true);
  for (const double mine : {2.0, 8.0}) {
    plant_dataset(run, "set" + rounded(mine));
    plant_serial(run, "mine", mine);
    plant_serial(run, "fast", 1);
    plant_serial(run, "twin", 1.001);
  }
  plant_serial(run, "partial", 3);
  const std::string text = to_text(run, false);
  EXPECT_THAT(text, ContainsRegex("1= +fast.*\n +1= +twin.*\n +3 +mine +ok +4.00x"));
  EXPECT_THAT(text, ContainsRegex("\n +partial +not measured on all"));
}

/// Multiplies the times of its repetitions by the factor and its inverse, in turn.
void shake(Series& series, double factor) {
  for (Repetition& repetition : series.repetitions)
    repetition.timing.seconds *= factor = 1 / factor;
}

TEST(Ranks, TooFewRepetitionsAreNoTie) {
  auto run = empty_run(true);
  plant_dataset(run, "set");
  plant_serial(run, "reference", 23'000).repetitions.resize(1);
  plant_serial(run, "fast", 1).repetitions.resize(1);
  const std::string text = to_text(run, false);
  EXPECT_THAT(text, StartsWith("* fast took the least time on one thread, in too few repetitions"));
  EXPECT_THAT(text, ContainsRegex("1\\? +fast.*\n +2\\? +reference +ok +23,000x"));
}

TEST(Ranks, OverSeveralDataSetsDoNotGoThroughANoisyFastest) {
  auto run = empty_run(true);
  for (const double lead : {13.8, 2.6}) {
    plant_dataset(run, "set" + rounded(lead));
    shake(plant_serial(run, "fast", 1e-5), 4);
    plant_serial(run, "mine", 1);
    plant_serial(run, "reference", lead);
  }
  EXPECT_THAT(to_text(run, false), ContainsRegex("\n +2 +mine.*\n +3 +reference"));
}

TEST(Ranks, AQuestionMarkStandsAtTheRankAndNotAtAnotherRatio) {
  auto run = empty_run(true);
  run.precision = 0.005;
  plant_dataset(run, "set");
  plant_serial(run, "fast", 1);
  plant_serial(run, "kim", 24'000);
  shake(plant_serial(run, "lee", 25'000), 1.1);
  EXPECT_THAT(to_text(run, false), ContainsRegex("2=\\? +lee +ok +[^?]+\n"));
}

TEST(Screen, SaysWhichMachineMeasuredWhat) {
  auto run = planted_bench();
  run.shards = {{1, 2, {.host = "north"}}, {2, 2, {.host = "south"}}};
  run.datasets[3].shard = 2;
  EXPECT_THAT(to_text(run, false), ContainsRegex("2/2 +south.* bricks-set3\n"));
  EXPECT_EQ(field(to_csv(Runs{run}), "bricks-set3", "host"), "south");
}

/// A run of one variant under both schedules. Its last series splits within a search.
auto run_with_speedups(double across, double within, double hardware_limit = 1.95) {
  auto run = empty_run();
  plant_dataset(run, "set");
  plant_serial(run, "fast", 1);
  plant_parallel(run, "fast", "instances", across, hardware_limit);
  plant_parallel(run, "fast", "search", within, hardware_limit);
  return run;
}

/// The advice follows the finding on speedups.
std::string advice_in(const auto& run) { return make_report({&run, 1}).findings.at(1); }

TEST(Advice, FollowsTheFigures) {
  EXPECT_THAT(advice_in(run_with_speedups(1.9, 1)), HasSubstr("variant across instances."));
  EXPECT_THAT(advice_in(run_with_speedups(1.9, 1.8)), HasSubstr("across instances or within"));
  EXPECT_THAT(advice_in(run_with_speedups(1.5, 1.9)), HasSubstr("variant within a search."));
  EXPECT_THAT(advice_in(run_with_speedups(1, 1.1)), StartsWith("Neither"));
  EXPECT_THAT(make_report(Runs{planted_bench()}).findings,
              Contains(HasSubstr("or within a search, for bricks-set4 and bricks-set5.")));
}

TEST(Advice, DoesNotBlameTheSchedulesForABusyMachine) {
  EXPECT_THAT(advice_in(run_with_speedups(1, 1, 1.02)), HasSubstr("again on idle cores"));
  EXPECT_THAT(advice_in(run_with_speedups(1.35, 1, 1.55)), HasSubstr("again on idle cores"));
}

TEST(Advice, IsNotDrawnFromASampleThatCannotFillTheThreads) {
  auto run = run_with_speedups(1, 1.9);
  for (Series& series : std::span(run.series).subspan(1)) series.repetitions[0].sampled = 1;
  EXPECT_THAT(to_text(run, false),
              AllOf(HasSubstr("on 1 of 100 instances"), Not(HasSubstr("* Split"))));
}

TEST(Advice, IsWithheldWhereNoiseDecides) {
  auto run = run_with_speedups(1.9, 1.5);
  shake(run.series.back(), 2);
  EXPECT_THAT(advice_in(run), HasSubstr("too noisy"));
}

TEST(Intervals, AreAPercentageOrElseTheirTwoEnds) {
  EXPECT_EQ(estimate_text(Estimate{2, 2 / 1.05, 2.1, true}), "2.00x ±5.0%");
  EXPECT_EQ(estimate_text(Estimate{2, 0.5, 8, true}), "2.00x (0.500 to 8.00)");
  EXPECT_EQ(estimate_text(Estimate{2}), "2.00x");
}

TEST(Charts, ShowTheSchedulesTheProjectionAndTheTasks) {
  const auto charts = charts_of({planted_bench()});
  EXPECT_THAT(charts.at("schedules"), HasSubstr("serial, and on 2 threads: fast"));
  EXPECT_THAT(charts.at("bricks-set0-projection"), HasSubstr("the lines are simulated"));
  EXPECT_THAT(charts.at("bricks-set0-timeline-search"),
              AllOf(HasSubstr("1 instance, 92% busy"), HasSubstr(">worker 1<"), HasSubstr(">4 ms<"),
                    HasSubstr(">idle<"), ContainsRegex(">(column )?3<")));
  EXPECT_THAT(charts.at("bricks-set0-roots-search"), HasSubstr("largest 8%, overhead 4%"));
}

TEST(Charts, GiveASlowdownARoundTick) {
  auto run = empty_run();
  plant_dataset(run, "set");
  plant_serial(run, "reference", 1e-3);
  plant_curve(run, "reference", {"search", 1, 0.99}, {2, 4}, 0);
  EXPECT_THAT(charts_of({run}).at("bricks-set-threads"),
              AllOf(HasSubstr(">0.5x<"), HasSubstr(">1x<"), Not(HasSubstr(">0.99x<"))));
}

TEST(Screen, GivesASingleSpeedupItsInterval) {
  auto run = empty_run();
  plant_dataset(run, "set");
  plant_serial(run, "reference", 1e-3);
  plant_parallel(run, "reference", "search", 1.8).repetitions[0].timing.seconds *= 1.1;
  EXPECT_THAT(lines_of(to_text(run, false)).at(0), ContainsRegex("a speedup of 1.76x ±[0-9.]+% "));
}

TEST(Charts, BeginWithTheBaselinesThroughputAndFoldProjectionsAway) {
  const Report report = make_report(Runs{planted_bench()});
  EXPECT_THAT(report.lead.at(0).svg,
              AllOf(HasSubstr(">serial<"), HasSubstr(">12 first-drop columns<")));
  for (const Chapter& chapter : report.chapters) {
    for (const Chart& chart : chapter.charts) EXPECT_THAT(chart.name, Not(HasSubstr("projection")));
  }
}

TEST(Charts, KeepANoteClearOfLinesOrLeaveItOut) {
  Canvas canvas({"title"});
  canvas.line({{50, 90}, {150, 90}}, {});
  canvas.note({100, 100}, "below", {});
  for (int y = 70; y <= 130; y += 5) canvas.line({{250, 1.0 * y}, {350, 1.0 * y}}, {});
  canvas.note({300, 100}, "nowhere", {});
  EXPECT_THAT(canvas.finish(200),
              AllOf(ContainsRegex("y=\"113.5\"[^>]*>below<"), Not(HasSubstr("nowhere"))));
}

TEST(Charts, DrawGrainAsOneCurveInOrder) {
  auto run = empty_run();
  plant_dataset(run, "bricks-set");
  plant_serial(run, "fast", 1);
  for (const std::string option : {"", "+grain=16", "+grain=256", "+grain=4"})
    plant_parallel(run, "fast", "instances" + option, 1.5);
  const auto charts = charts_of({run});
  EXPECT_EQ(charts.size(), 1);
  EXPECT_THAT(charts.at("bricks-set-grain"), ContainsRegex(">1<.*>4<.*>16<.*>256<"));
}

TEST(Charts, HaveNoGrainCurveForTwoDepthsThatSplitAlike) {
  auto run = run_with_speedups(1.9, 1.8);
  plant_parallel(run, "fast", "search+depth=1", 1.8);
  for (Series& series : std::span(run.series).last(2))
    series.profile = {.split = TaskCount{12, 12, "first-drop column"}};
  EXPECT_FALSE(charts_of({run}).contains("bricks-set-grain"));
}

TEST(Screen, NamesAParallelFailureEvenWhereNothingHasASpeedup) {
  auto run = run_with_speedups(1.9, 1.8);
  for (Series& series : std::span(run.series).last(2)) series.failure = {.out_of_time = true};
  EXPECT_THAT(to_text(run, false), HasSubstr("set: fast, search on 2 threads: out of time"));
}

TEST(Charts, OfOneSpeedupSetItBesideSerial) {
  auto run = empty_run();
  plant_dataset(run, "set");
  plant_serial(run, "fast", 1);
  plant_parallel(run, "fast", "search", 1.5);
  EXPECT_THAT(charts_of({run}).at("bricks-set-speedup"), ContainsRegex(">serial<.*>1.00<.*>1.50<"));
}

TEST(Sweeps, GiveEachStepItsFactorUntilASolverDropsOut) {
  const std::string text = to_text(planted_sweep(), false);
  EXPECT_THAT(text, HasSubstr("multiplies the time by about 12.0 for reference"));
  EXPECT_THAT(text, Not(HasSubstr("for fast"))) << "its steps are unequal";
  EXPECT_THAT(text, ContainsRegex("3 +17.3 ms ±1.3% +×12.0 +2.70 µs ±1.3% +×3.00\n +10 +too slow"));
  EXPECT_THAT(charts_of({planted_sweep()}).at("bricks-sparse-work-against-shots"),
              HasSubstr("×12.0"));
}

TEST(Sweeps, HaveAGrowthFactorOnlyWhereTheStepsAgree) {
  const auto findings = [](const std::vector<double>& times, double noise) {
    auto run = empty_run(true);
    for (double shots = 1; const double seconds : times) {
      plant_dataset(run, rounded(shots)).sweep = {"sparse", "shots", shots};
      shake(plant_serial(run, "fast", seconds), noise);
      ++shots;
    }
    return make_report(Runs{run}).findings;
  };
  EXPECT_THAT(findings({1, 2, 4.2}, 1), Contains(HasSubstr("by about 2.05 for fast")));
  EXPECT_THAT(findings({1, 2, 4.2}, 3), Not(Contains(HasSubstr("multiplies"))));
  EXPECT_THAT(findings({1, 2, 20}, 1), Not(Contains(HasSubstr("multiplies"))));
  EXPECT_THAT(findings({1, 9, 2}, 1), Not(Contains(HasSubstr("multiplies"))));
}

TEST(UnknownValues, AreNeverShownAsMeasurements) {
  const Runs runs{planted_compare()};
  const auto charts = charts_of(runs);
  EXPECT_THAT(charts.at("bricks-set-times"), AllOf(HasSubstr("kim"), Not(HasSubstr("lee"))));
  EXPECT_THAT(charts.at("bricks-set-cactus"), AllOf(HasSubstr("kim"), Not(HasSubstr("lee"))));
  EXPECT_THAT(charts.at("bricks-set-scatter-kim"), HasSubstr("kim against fast"));
  EXPECT_THAT(to_html(make_report(runs)), Not(ContainsRegex(">0 ns|>p99<")));
  const std::string csv = to_csv(runs);
  EXPECT_EQ(field(csv, "lee", "status"), "lost in start-up");
  for (const std::string head : {"median_seconds", "vs_fastest", "rank"})
    EXPECT_EQ(field(csv, "lee", head), "") << head;
  EXPECT_THAT(to_instance_csv(runs),
              AllOf(HasSubstr("fast,20,ok,2e-06,7,3,"), HasSubstr("lee,1,lost in start-up,,,3,")));
}

TEST(Csv, HasTheNewColumnsAfterTheOld) {
  const std::string csv = to_csv(Runs{planted_bench()});
  EXPECT_THAT(csv, HasSubstr("worst_seconds,vs_fastest,vs_fastest_low,vs_fastest_high,"
                             "machine_speedup,share_of_machine,projected_speedup_8,"
                             "projected_speedup_64,"));
  EXPECT_EQ(field(csv, "cells,serial", "vs_fastest"), "10");
  EXPECT_EQ(field(csv, "cells,search", "machine_speedup"), "1.95");
  EXPECT_EQ(field(csv, "cells,search", "projected_speedup_64"), "12");
}

TEST(SeveralRuns, StandSideBySideOnTheSameInstancesOnly) {
  Runs runs;
  for (const double seconds : {1.0, 0.25}) {
    auto& run = runs.emplace_back(empty_run());
    run.machine.target = seconds == 1 ? "sse4" : "avx2";
    plant_dataset(run, "same");
    plant_serial(run, "fast", seconds);
    plant_dataset(run, "changed").sha256 = run.machine.target;
    plant_serial(run, "fast", 1);
  }
  const Report report = make_report(runs);
  EXPECT_THAT(report.findings, Contains(AllOf(HasSubstr("4.00x"), HasSubstr("run 2 (avx2)"))));
  EXPECT_THAT(to_markdown(report), AllOf(HasSubstr("| 1.00 (1.00x) | 4.00 (4.00x) |"),
                                         HasSubstr("| fast | 1.00 (1.00x) |\n")));
}

TEST(Reports, KeepNamesAsText) {
  auto run = empty_run();
  run.command = "a <script>";
  plant_dataset(run, "<b>").sweep = {"<b>", "<b>", 1};
  const std::string name = R"(=<b>|"x",*y*)";
  plant_serial(run, name, 1);
  plant_parallel(run, name, "search", 2).recording = planted_recording(4);
  const Report report = make_report(Runs{run});
  EXPECT_THAT(to_html(report), HasSubstr("=&lt;b&gt;|&quot;x&quot;,*y*"));
  EXPECT_THAT(to_html(report), Not(ContainsRegex("<b>|<script>")));
  const std::string markdown = to_markdown(report, "charts");
  EXPECT_THAT(markdown, AllOf(HasSubstr(R"(| =&lt;b&gt;\|"x",\*y\* |)"), Not(HasSubstr("<b>"))));
  EXPECT_THAT(to_csv(Runs{run}), HasSubstr(R"(,"'=<b>|""x"",*y*",)"));
}

TEST(Scales, ChooseRoundTicksAroundTheValues) {
  const auto labels = [](const Axis& axis, const std::vector<double>& values) {
    return mapped(round_ticks(axis, values), [&](double tick) { return tick_label(axis, tick); });
  };
  EXPECT_THAT(labels({"", times, false}, {1.93}), ElementsAre("0x", "0.5x", "1x", "1.5x", "2x"));
  EXPECT_THAT(labels({"", duration}, {0, 3e-6, 4e-4}),
              ElementsAre("1 µs", "10 µs", "100 µs", "1 ms"));
  EXPECT_THAT(labels({"", abbreviated}, {2500, 9000}), ElementsAre("2k", "5k", "10k"));
}

}  // namespace
}  // namespace puzzlebench::testing
