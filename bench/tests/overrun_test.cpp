#include "puzzlebench/bench/judge/overrun.hpp"

#include <gmock/gmock.h>

#include "fake_machine.hpp"
#include "puzzlebench/bench/judge/test_files.hpp"

namespace puzzlebench::testing {
namespace {

constexpr Seconds kLimit{2};

TestRun busy_run(Verdict verdict, double seconds, int cases = 1) {
  TestRun run{{"", Instances(boards(cases))}, {verdict}};
  run.result.execution.ending = {.time = Seconds(seconds), .cpu_time = Seconds(seconds)};
  return run;
}

OverrunContext excusable(double expected_seconds) {
  return {kLimit, hang_threshold(Seconds(expected_seconds), kLimit), true};
}

TEST(Overrun, ASuspectedHangGetsTimeToFinish) {
  const TestRun first = busy_run(Verdict::time_limit, 2);
  EXPECT_EQ(second_chance(first, excusable(0.01)), Seconds(6));
  EXPECT_EQ(second_chance(first, excusable(1.5)), Seconds(15));
  EXPECT_EQ(second_chance(first, excusable(5)), Seconds(30));
  EXPECT_EQ(second_chance(first, excusable(7)), std::nullopt);
  EXPECT_EQ(second_chance(busy_run(Verdict::time_limit, 2, 50), excusable(0.01)), Seconds(6));
  EXPECT_EQ(second_chance(busy_run(Verdict::time_limit, 2, 50), excusable(1.5)), std::nullopt);
}

TEST(Overrun, OneThatDecidesIsRepeatedUnlessNothingCanHaveSlowedIt) {
  TestRun first = busy_run(Verdict::time_limit, 2);
  EXPECT_EQ(second_chance(first, {.limit = kLimit}), kLimit);
  EXPECT_EQ(second_chance(first, {.limit = kLimit, .ran_alone = true}), std::nullopt);
  first.result.execution.ending.cpu_time = Seconds(1);
  EXPECT_EQ(second_chance(first, {.limit = kLimit, .ran_alone = true}), kLimit);
}

TEST(Overrun, TheLastRunSaysWhatItMeans) {
  EXPECT_EQ(classify_overrun(busy_run(Verdict::time_limit, 15), excusable(1.5)), Overrun::hang);
  EXPECT_EQ(classify_overrun(busy_run(Verdict::time_limit, 2), excusable(7)), Overrun::worst_case);
  EXPECT_EQ(classify_overrun(busy_run(Verdict::accepted, 5), excusable(0.01)), Overrun::worst_case);
  EXPECT_EQ(classify_overrun(busy_run(Verdict::accepted, 1), excusable(0.01)), std::nullopt);
  EXPECT_EQ(classify_overrun(busy_run(Verdict::memory_limit, 3), excusable(1)), Overrun::failure);
  EXPECT_EQ(classify_overrun(busy_run(Verdict::time_limit, 2), {.limit = kLimit}),
            Overrun::failure);
}

TEST(MixedFiles, HoldEveryCaseAndStartWithAnEqualEffortFromEachTest) {
  const AnyPuzzle& puzzle = bricks_puzzle();
  const auto test_with = [&](int count, const bricks::Board& board) {
    return test_of(puzzle, "", Instances(std::vector(count, board)));
  };
  const TestFiles tests{test_with(60, full_board(1, 1, 2, 2)),
                        test_with(60, full_board(1, 1, 2, 8))};
  const TestFiles mixed = mix_of(puzzle, tests, kUnlimited.count());
  ASSERT_EQ(mixed.size(), 3);
  EXPECT_EQ(mixed.back().cases.size(), 20);
  EXPECT_EQ(std::ranges::count(mixed.front().answers, tests[0].answers[0]), 40);
  for (const TestFile& file : mixed) EXPECT_EQ(file.answers, puzzle.answers(file.cases));
}

}  // namespace
}  // namespace puzzlebench::testing
