#include "puzzlebench/bench/runs/run_file.hpp"

#include "puzzlebench/core/tests/support.hpp"
#include "puzzlebench/generators/families/random.hpp"
#include "runs.hpp"

namespace puzzlebench::testing {
namespace {

TEST(RunFile, KeepsEverything) {
  auto run =
      run_of({{key_of("a"), {1, 2}}, {key_of("b\"", "search", 2), {4, 8}}, {key_of("c"), {1}}});
  run.format = kRunFormat;
  run.precision = 0.25;
  run.machine.caches = {{"Data", 1, 32768, 2}};
  run.machine.topology = {{{4, 3, 2, 1, 0}}, true};
  run.machine.cpu_quota = 1.1;
  run.shards = {{2, 3, {.host = "node7"}}};
  run.datasets[0].sweep = {"sparse", "fill", 0.5};
  run.datasets[0].left_out = {"slow"};
  run.series[0].instance_times = {1, 2, 3, 4, 5};
  run.series[0].cases = {{7, 0.5, 9, -1}, {3, std::nullopt, 0, 12}};
  run.series[1].profile = {{1, 2}, 3, 4, 5, TaskCount{11, 12, "first-drop column"}};
  run.series[1].placement = {{0, 4}, {2}};
  run.series[1].cut = {4, 3, 2, 1};
  run.series[1].repetitions[1].sampled = 25;
  run.series[1].repetitions[1].controls = {16, 900, 8.5, ControlReadings{6, 0.25, 0.5}};
  run.series[2].failure = {true, "late", 1.5, 7, "time limit"};
  const std::string text = to_json(run);
  const auto read = parse_run(text, "run");
  EXPECT_EQ(to_json(read), text);
  EXPECT_EQ(read.machine.topology.cpus.at(0).core, 3);
  EXPECT_EQ(read.machine.cpu_quota, 1.1);
  EXPECT_EQ(read.series.at(1).placement, run.series[1].placement);
  EXPECT_THAT(text,
              ::testing::AllOf(HasSubstr("first-drop column"), HasSubstr("together_seconds")));
  EXPECT_EQ(read.shards.at(0).machine.host, "node7");
  EXPECT_EQ(read.datasets.at(0).sweep.value_or(SweepPoint{}).value, 0.5);
  EXPECT_EQ(read.series.at(0).cases.at(0).seconds, 0.5);
  EXPECT_EQ(read.series.at(0).cases.at(1).seconds, std::nullopt);
  EXPECT_EQ(read.series.at(1).key, run.series[1].key);
  EXPECT_EQ(read.series.at(1).cut, run.series[1].cut);
  EXPECT_EQ(read.series.at(1).sample(), 25);
  EXPECT_EQ(read.series.at(1).repetitions.at(1).controls.value_or(Controls{}).machine_seconds, 8.5);
  EXPECT_EQ(read.series.at(2).failure.value_or(Failure{}).seconds, 1.5);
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
  auto run = run_of({{key_of(any_name()), {1e-9, 1e6}}, {key_of("b", "search", 1024), {1}}});
  run.format = kRunFormat;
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
  for (std::uint64_t index = 0; index < 100; ++index) {
    Random random(1, index);
    const std::string text = to_json(any_run(random));
    EXPECT_EQ(to_json(parse_run(text, "run")), text) << index;
  }
}

TEST(RunFile, ADamagedOrNewerOneIsRefused) {
  const std::string text = to_json(run_of({{key_of("a"), {1}}}));
  const auto refusal = [&](std::string_view from, std::string_view to) {
    return error_of([&] {
      return parse_run(std::string(text).replace(text.find(from), from.size(), to), "run");
    });
  };
  EXPECT_THAT(refusal("]}\n", ""), HasSubstr("not valid JSON"));
  EXPECT_THAT(refusal(R"("format_version":1)", R"("format_version":4)"),
              HasSubstr("format 4 is newer"));
  EXPECT_THAT(refusal(R"("real_time":)", R"("real_time":-)"),
              HasSubstr("benchmarks[0].real_time: expected"));
  EXPECT_THAT(refusal("maze/set", "maze/other"), HasSubstr("lacks its data set"));
}

}  // namespace
}  // namespace puzzlebench::testing
