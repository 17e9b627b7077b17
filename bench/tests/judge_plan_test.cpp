// The test plan, and the rules that predict a program's time and tell a hang from slowness.

#include <gmock/gmock.h>

#include "fake_submission.hpp"

namespace puzzlebench::judge_tests {
namespace {

Words purposes_of(const TestFiles& tests) {
  Words purposes;
  for (const TestFile& test : tests) purposes.push_back(test.purpose);
  return purposes;
}

TEST(TestPlans, PutTheLighterHalfFirstAndDoubtfulCasesApart) {
  const TestFiles files{file_of("c", {9}), file_of("a", {2}), file_of("empty", {5}, 0),
                        file_of("b", {3, 3})};
  const TestPlan plan(bricks_game(), files);
  EXPECT_EQ(purposes_of(plan.light), (Words{"a", "b"}));
  EXPECT_EQ(purposes_of(plan.heavy), Words{"c"});
  EXPECT_EQ(purposes_of(plan.doubtful), Words{"empty"});
  EXPECT_EQ(purposes_of(TestPlan(bricks_game(), files, true).heavy), (Words{"empty", "c"}));
}

TEST(TestPlans, HaveOneOrdinaryFileOfBoardsOrThreeMazes) {
  for (const auto& [name, files] : {std::pair{"bricks", 1}, std::pair{"maze", 3}}) {
    TestPlan plan(puzzle_named(name), {});
    EXPECT_TRUE(plan.is_strict());
    plan.excuse_worst_cases(puzzle_named(name));
    EXPECT_FALSE(plan.is_strict());
    EXPECT_EQ(plan.ordinary.size(), files);
  }
}

TEST(TestPlans, CutAFileToAnEffortButKeepOneCase) {
  const TestFile file = file_of("", {2, 3, 4});  // The efforts are 8, 18 and 32.
  EXPECT_EQ(start_of(bricks_game(), file, 26).answers, (std::vector{3, 5}));
  EXPECT_EQ(start_of(bricks_game(), file, 0).answers, std::vector{3});
}

TEST(TestPlans, MixEveryCaseAndStartWithAnEqualEffortFromEachTest) {
  const TestFiles tests{file_of("", std::vector(60, 2)), file_of("", std::vector(60, 4))};
  const TestFiles mixed = mix_of(bricks_game(), tests, kUnlimited.count());
  ASSERT_EQ(mixed.size(), 3);
  EXPECT_EQ(mixed.back().cases.size(), 20);
  EXPECT_EQ(std::ranges::count(mixed.front().answers, 3), 40);
  for (const TestFile& file : mixed) EXPECT_EQ(file.answers, bricks_game().answers(file.cases));
}

TEST(TimeModel, ScalesTheRunsThatWerePassed) {
  FakeTester tester([](FakeRun& run) { run.time = Seconds(1); });
  const TestFile known = file_of("", {4, 4});  // Its effort is 64.
  EXPECT_EQ(effort_within(bricks_game(), tester.passed(), Seconds(3)), 0);
  EXPECT_EQ(expected_time(bricks_game(), tester.passed(), known), kUnlimited);

  tester.run(file_of("", {2}), {});
  tester.run(known, {});
  EXPECT_EQ(effort_within(bricks_game(), tester.passed(), Seconds(3)), 3 * 64);
  EXPECT_EQ(expected_time(bricks_game(), tester.passed(), file_of("", {8})), Seconds(2));
  EXPECT_EQ(expected_time(bricks_game(), tester.passed(), file_of("", {2, 2, 2})), Seconds(3));
}

constexpr Seconds kLimit{2};

TestRun busy_run(Verdict verdict, double seconds, int cases = 1) {
  TestRun run{{verdict}, file_of("", std::vector(cases, 2))};
  run.execution.ending = {.time = Seconds(seconds), .cpu_time = Seconds(seconds)};
  return run;
}

OverrunRule excusable(double expected_seconds) {
  return {kLimit, hang_threshold(Seconds(expected_seconds), kLimit), true};
}

TEST(OverrunRules, GiveASuspectedHangTimeToFinish) {
  const TestRun first = busy_run(Verdict::time_limit, 2);
  EXPECT_EQ(excusable(0.01).second_chance(first), Seconds(6));
  EXPECT_EQ(excusable(1.5).second_chance(first), Seconds(15));
  EXPECT_EQ(excusable(5).second_chance(first), Seconds(30));
  EXPECT_EQ(excusable(7).second_chance(first), std::nullopt);
  EXPECT_EQ(excusable(0.01).second_chance(busy_run(Verdict::time_limit, 2, 50)), Seconds(6));
  EXPECT_EQ(excusable(1.5).second_chance(busy_run(Verdict::time_limit, 2, 50)), std::nullopt);
}

TEST(OverrunRules, RepeatARunThatDecidesUnlessNothingCanHaveSlowedIt) {
  const OverrunRule alone{.limit = kLimit, .ran_alone = true};
  TestRun first = busy_run(Verdict::time_limit, 2);
  EXPECT_EQ(OverrunRule{kLimit}.second_chance(first), kLimit);
  EXPECT_EQ(alone.second_chance(first), std::nullopt);
  first.execution.ending.cpu_time = Seconds(1);
  EXPECT_EQ(alone.second_chance(first), kLimit);
}

TEST(OverrunRules, GoByTheLastRun) {
  EXPECT_EQ(excusable(1.5).classify(busy_run(Verdict::time_limit, 15)), Overrun::hang);
  EXPECT_EQ(excusable(7).classify(busy_run(Verdict::time_limit, 2)), Overrun::worst_case);
  EXPECT_EQ(excusable(0.01).classify(busy_run(Verdict::accepted, 5)), Overrun::worst_case);
  EXPECT_EQ(excusable(0.01).classify(busy_run(Verdict::accepted, 1)), std::nullopt);
  EXPECT_EQ(excusable(1).classify(busy_run(Verdict::memory_limit, 3)), Overrun::failure);
  EXPECT_EQ(OverrunRule{kLimit}.classify(busy_run(Verdict::time_limit, 2)), Overrun::failure);
}

}  // namespace
}  // namespace puzzlebench::judge_tests
