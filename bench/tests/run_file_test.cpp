#include "puzzlebench/bench/runs/run_file.hpp"

#include <filesystem>

#include "puzzlebench/core/tests/support.hpp"
#include "puzzlebench/core/text/source.hpp"
#include "puzzlebench/generators/families/random.hpp"

namespace puzzlebench::testing {
namespace {

/// The fuzzer's seeds include a file of each format.
std::string text_of_seed(const std::string& name) {
  const std::filesystem::path here = std::filesystem::path(__FILE__).parent_path();
  return read_whole(open_source(here / "fuzz/runs" / name), kMaxRunBytes);
}

auto run_of_seed(const std::string& name) { return parse_run(text_of_seed(name), name); }

TEST(RunFile, Format1KeepsItsValues) {
  const auto run = run_of_seed("format-1-bench.json");
  EXPECT_EQ(run.format, 1);
  EXPECT_EQ(run.machine.target, "avx512");
  EXPECT_EQ(run.datasets.at(0).baseline, "reference");
  EXPECT_EQ(run.datasets.at(0).answers, (AnswerCounts{{0, 1}, {119, 1}, {147, 1}}));

  const Series& serial = run.series.at(0);
  EXPECT_EQ(serial.work_unit, "blasts");
  EXPECT_DOUBLE_EQ(serial.repetitions.at(1).timing.seconds, 1247.536755296955e-9);
  EXPECT_DOUBLE_EQ(serial.repetitions.at(1).timing.cpu_seconds, 1247.871036542016e-9);
  EXPECT_EQ(serial.repetitions.at(1).timing.iterations, 7033);
  EXPECT_EQ(serial.repetitions.at(1).work, 6);
  EXPECT_EQ(serial.instance_times.value_or(InstanceTimes{}).median, 8.12e-07);

  const Series& parallel = run.series.at(1);
  EXPECT_EQ(parallel.key, (Key{"bricks", "few", "fast", {Schedule::search}, 2}));
  EXPECT_FALSE(parallel.repetitions.at(0).controls);
  EXPECT_EQ(parallel.profile.value_or(TaskProfile{}).elapsed, 4.406e-06);
}

TEST(RunFile, Format1KeepsItsProgramsAndTimeLimits) {
  const auto run = run_of_seed("format-1-compare.json");
  EXPECT_TRUE(run.from_compare);
  EXPECT_EQ(run.series.at(1).launches, 1);
  EXPECT_EQ(run.series.at(1).repetitions.at(0).startup, 0.0016761319411804888);

  const Failure failure = run.series.at(2).failure.value_or(Failure{});
  EXPECT_TRUE(failure.out_of_time);
  EXPECT_EQ(failure.seconds, 0.1);
  EXPECT_EQ(failure.message, "out of time: 0 solved in 100 ms");
}

TEST(RunFile, Format2KeepsItsValues) {
  const auto run = run_of_seed("format-2-bench.json");
  EXPECT_EQ(run.format, 2);
  EXPECT_EQ(run.precision, 0.05);
  EXPECT_EQ(run.series.at(0).slice_plan, (SlicePlan{.rounds = 5, .iterations = 87}));
  EXPECT_EQ(run.series.at(0).cases.at(0).work, 440);
  EXPECT_EQ(run.series.at(0).cases.at(0).seconds, 5.821e-06);

  const Repetition& round = run.series.at(1).repetitions.at(0);
  EXPECT_DOUBLE_EQ(round.timing.seconds, 7155.4776978399295e-9);
  EXPECT_EQ(round.controls.value_or(Controls{}).serial_seconds, 5.46056606720851e-06);
  EXPECT_EQ(round.controls.value_or(Controls{}).at_limit_seconds, 5.087578460256363e-06);

  const Recording recording = run.series.at(1).recording.value_or(Recording{});
  EXPECT_EQ(recording.spans.at(1), (TaskSpan{"order 0 1 2", 0, 9417 / 1e9, 10349 / 1e9, 69, 1, 1}));
  EXPECT_EQ(recording.roots.at(1), (RootCost{"order 0 2 1", 77, 77}));
  EXPECT_EQ(recording.projected_speedup(4), 1.620305603864842);
}

/// It has a value for every key, and format-3-every-key.json is that run.
auto run_with_every_key() {
  const Machine machine{.date = "date",
                        .version = "1.2.0",
                        .commit = "abc",
                        .compiler = "GNU",
                        .flags = "-O3",
                        .program_sha256 = "00aa",
                        .optimised = false,
                        .cpu = "EPYC",
                        .target = "avx2",
                        .cpus = 8,
                        .usable_cores = 6,
                        .mhz = 2400,
                        .other_load = 0.25,
                        .host = "node1",
                        .frequency_scaling = true,
                        .caches = {{"Data", 1, 32768, 2}},
                        .topology = {{{4, 3, 2, 1, 0}}, true},
                        .cpu_quota = 1.5};
  puzzlebench::Run run{.machine = machine,
                       .command = "puzzlebench compare",
                       .from_compare = true,
                       .repetitions = 2,
                       .complete = true,
                       .precision = 0.125,
                       .spent = 9.5,
                       .shards = {{2, 3, {.host = "node7"}}},
                       .precision_requested = true,
                       .programs = {{"c", "00bb", "accepted"}},
                       .every_instance = true};
  run.datasets = {{.puzzle = "maze",
                   .name = "set",
                   .sha256 = "00ff",
                   .instances = 100,
                   .sample_of = "all",
                   .answers = {{-1, 40}, {12, 60}},
                   .baseline = "a",
                   .confirmed = 17,
                   .left_out = {"slow"},
                   .sweep = SweepPoint{"sparse", "fill", 0.5},
                   .shard = 2,
                   .source = "set.txt",
                   .generated_by = {"--side", "5"},
                   .is_test = true,
                   .feature_names = {"side"},
                   .features = {{7, {5}}}}};
  const Recording recording{
      2, 3, {{"order 0", 1, 0.25, 0.5, 7, 2, 4}}, 2, {{"order 0", 7, 4}}, {{4, 3.5}}, 9};
  const Controls controls{16, 900, 8.5, ControlReadings{6, 0.25, 0.5}, 15};
  run.series = {{.key = {"maze", "set", "a"},
                 .instances = 100,
                 .work_unit = "steps",
                 .repetitions = {{{1, 0.5, 3}, 1000}, {{2, 1.5, 3}, 1001}},
                 .instance_times = InstanceTimes{1, 2, 3, 4, 5},
                 .cases = {{7, 0.5, 9, -1}, {3, std::nullopt, 0, 12}},
                 .slice_plan = {5, 4, 3, 2, 6},
                 .batch_work = {{2, 30}}},
                {.key = {"maze", "set", "a", {.schedule = Schedule::search, .split_depth = 1}, 2},
                 .instances = 25,
                 .work_unit = "steps",
                 .repetitions = {{{4, 8, 1}, 950, 0, 25, controls}},
                 .profile = TaskProfile{{1, 2}, 3, 4, 5, TaskCount{11, 12, "layer order"}},
                 .recording = recording,
                 .placement = {{0, 4}, {2}}},
                {.key = {"maze", "set", "c"},
                 .instances = 100,
                 .launches = 2,
                 .repetitions = {{{3, 2, 1}, 0, 0.125}},
                 .failure = Failure{true, "late", 1.5, 7, "time limit"},
                 .peak_bytes = 4096,
                 .verdict = "accepted"}};
  return run;
}

TEST(RunFile, Format3IsWrittenAndReadKeyForKey) {
  const std::string stored = text_of_seed("format-3-every-key.json");
  EXPECT_EQ(to_json(run_with_every_key()), stored);
  EXPECT_EQ(to_json(parse_run(stored, "run")), stored);
}

/// One of the least, the greatest, or any value.
template <class Number>
Number extreme(Random& random) {
  using Limits = std::numeric_limits<Number>;
  const std::array values{Limits::min(), Limits::max(), static_cast<Number>(random.next())};
  return random.pick(values);
}

/// Whatever a user's puzzle, variant or program can put into a run.
auto any_run(Random& random) {
  const auto any_name = [&]() -> std::string {
    return random.pick(std::array{"\"\\", "벽돌", "a on 2 threads", "\\xff", "threads:2"});
  };
  auto run = run_with_every_key();
  run.series[0].key.solver = any_name();
  run.series[0].repetitions = {{{1e-9, 1e-9}}, {{1e6, 1e6}}};
  run.series[1].key.threads = 1024;
  run.programs = {{any_name(), "00ff", any_name()}};
  run.datasets[0].left_out = {any_name()};
  run.datasets[0].sweep = {any_name(), any_name(), static_cast<double>(extreme<int>(random))};
  for (int left = random.below(1000); left > 0; --left)
    ++run.datasets[0].answers[extreme<int>(random)];
  for (Series& series : run.series) {
    const auto work = extreme<std::uint64_t>(random);
    series.repetitions[0].work = work;
    series.repetitions[0].controls = {1, work, 1};
    series.cases = {{1, 0.5, work, extreme<int>(random)}};
    series.batch_work = {{1, work}};
    series.recording = {.workers = 1,
                        .spans = {{any_name(), 0, 0, 1, work, 1, 1}},
                        .roots = {{any_name(), work, work}}};
  }
  return run;
}

TEST(RunFile, WhateverIsWrittenIsRead) {
  for (std::uint64_t index = 0; index < 20; ++index) {
    Random random(1, index);
    const std::string text = to_json(any_run(random));
    EXPECT_EQ(to_json(parse_run(text, "run")), text) << index;
  }
}

/// The error for the file of every key, with one piece of its text replaced.
std::string error_after_replacing(std::string_view from, std::string_view to) {
  std::string text = text_of_seed("format-3-every-key.json");
  text.replace(text.find(from), from.size(), to);
  return error_of([&] { return parse_run(text, "run"); });
}

TEST(RunFile, TheErrorForADamagedOneSaysWhereAndWhy) {
  const std::vector<std::array<const char*, 3>> damages{
      {"\n]}\n", "", "not valid JSON"},
      {R"("format_version":3)", R"("format_version":4)", "format 4 is newer"},
      {R"("format_version")", R"("other")", "not a run of puzzlebench"},
      {R"("compiler")", R"("other")", "context: 'compiler' is missing"},
      {R"("complete":true)", R"("complete":1)", "context.complete: expected true or false"},
      {R"("index":2)", R"("index":4)", "context.shards[0].count: expected a whole number from 4"},
      {"[4,3,2,1,0]", "[4,3]", "context.topology.cpus[0]: expected a CPU, its core"},
      {"[12,60]", "[12,60,1]", "datasets[0].answers[1]: expected an answer and its count"},
      {"[7,[5.0]]", "[7,[]]", "datasets[0].features[0]: expected an instance's number, and a"},
      {"maze/set", "maze/other", "benchmarks[0].name: context.datasets lacks its data set"},
      {"threads:1", "threads:0", "benchmarks[0].name: expected PUZZLE/DATASET"},
      {"/serial/", "/cereal/", "benchmarks[0].name: unknown schedule 'cereal'"},
      {R"("real_time":)", R"("real_time":-)", "benchmarks[0].real_time: expected a number from"},
      {R"("ns")", R"("h")", "benchmarks[0].time_unit: expected one of ns, us, ms, s"},
      {"[3,12,0]", "[3,12]", "benchmarks[0].cases[1]: expected a number, an answer"},
      {R"("workers":2)", R"("workers":1)", "spans[0][1]: expected a whole number from 0 to 0"},
      {",250000000,", ",750000000,", "recording.spans[0]: a task ends before it starts"}};
  for (const auto& [from, to, error] : damages)
    EXPECT_THAT(error_after_replacing(from, to), HasSubstr(error));
}

TEST(RunFile, TimesAreInTheUnitOfTheirEntry) {
  std::string text = text_of_seed("format-3-every-key.json");
  text.replace(text.find(R"("ns")"), 4, R"("us")");
  EXPECT_EQ(parse_run(text, "run").series.at(0).repetitions.at(0).timing.seconds, 1000);
}

}  // namespace
}  // namespace puzzlebench::testing
