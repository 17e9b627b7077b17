// Whole judgements of fake submissions: verdicts, counterexamples, hints and remarks.

#include <gmock/gmock.h>

#include <set>

#include "fake_submission.hpp"

namespace puzzlebench::judge_tests {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

constexpr Seconds kAmpleTime{600};

/// The efforts of its files are 40, 50, 160 and 1,440.
TestPlan lenient_plan() {
  TestPlan plan(bricks_game(), {});
  plan.light = {file_of("first", {2, 2, 2, 2, 2}), file_of("second", {3, 4})};
  plan.ordinary = {file_of("ordinary", {4, 4, 4, 4, 4})};
  plan.heavy = {file_of("heavy", {12, 12, 12, 12, 12})};
  return plan;
}

TestPlan strict_plan(const TestFiles& files) { return {bricks_game(), files}; }

Words remarks_of(const Judgement& judgement) { return remarks_on(bricks_game(), judgement); }

Counterexample counterexample_of(const Judgement& judgement) {
  return judgement.counterexample.value_or(Counterexample{});
}

std::string purpose_of(const std::optional<TestRun>& run) { return run ? run->test.purpose : ""; }

Behaviour taking(double seconds_per_effort) {
  return [=](FakeRun& run) {
    run.time = Seconds(seconds_per_effort * bricks_game().effort(run.test.cases));
  };
}

Behaviour hanging_at_width(int width) {
  return [=](FakeRun& run) {
    if (has_width(run.test, width)) run.time = kUnlimited;
  };
}

TEST(JudgedSpeed, ARightAndQuickProgramMeetsEveryTest) {
  const Judgement judgement = FakeTester(taking(1e-5)).judge(lenient_plan());
  EXPECT_EQ(judgement.verdict(), Verdict::accepted);
  EXPECT_EQ(judgement.passed.count, 4);
  EXPECT_EQ(judgement.passed.instances, 17);
  EXPECT_EQ(judgement.passed.slowest.test.purpose, "heavy");
  EXPECT_THAT(remarks_of(judgement), IsEmpty());
}

TEST(JudgedSpeed, SlownessOnAWorstCaseIsExcusedAndItsCasesAreStillTried) {
  const Judgement judgement = FakeTester(taking(0.005)).judge(lenient_plan());
  EXPECT_EQ(judgement.verdict(), Verdict::accepted);
  EXPECT_EQ(purpose_of(judgement.overrun), "heavy");
  EXPECT_EQ(judgement.passed.instances, 17);
  EXPECT_THAT(to_text(bricks_game(), judgement, Ink::plain),
              HasSubstr("Every answer that it gave"));
}

TEST(JudgedSpeed, AStrictPlanExcusesNothingAndShowsTheSlowestCase) {
  const TestPlan plan = strict_plan({file_of("light", {2}), file_of("heavy", {11, 12, 11})});
  const Judgement judgement = FakeTester(taking(0.005)).judge(plan, kAmpleTime);
  EXPECT_EQ(judgement.verdict(), Verdict::time_limit);
  EXPECT_FALSE(judgement.hangs());
  EXPECT_EQ(counterexample_of(judgement).shown_case, 1);
}

TEST(JudgedSpeed, SlownessOnOrdinaryInputFails) {
  const Judgement judgement = FakeTester(taking(0.025)).judge(lenient_plan());
  EXPECT_EQ(judgement.verdict(), Verdict::time_limit);
  EXPECT_EQ(purpose_of(judgement.overrun), "ordinary");
  EXPECT_FALSE(judgement.hangs());
}

TEST(JudgedSpeed, AHangInOneCaseFailsAndIsShrunkToThatCase) {
  TestPlan plan = lenient_plan();
  plan.heavy = {file_of("heavy", {12, 7, 12})};
  const Judgement judgement = FakeTester(hanging_at_width(7)).judge(plan, kAmpleTime);
  EXPECT_TRUE(judgement.passed_ordinary);
  EXPECT_EQ(judgement.verdict(), Verdict::time_limit);
  EXPECT_THAT(remarks_of(judgement), Contains(HasSubstr("seems to hang")));
  const TestFile shown = counterexample_of(judgement).run.test;
  EXPECT_TRUE(shown.cases.size() == 1 && has_width(shown, 7));
}

TEST(JudgedSpeed, AHangOnTheVeryFirstTestIsToldFromSlowness) {
  TestPlan plan = lenient_plan();
  plan.light.front() = file_of("first", {5});
  EXPECT_TRUE(FakeTester(hanging_at_width(5)).judge(plan).hangs());
}

TEST(JudgedSpeed, AProgramThatFinishesNothingIsToldSoAndPythonOfPyPy) {
  FakeTester tester(taking(1000), &language_named("python"));
  const Judgement judgement = tester.judge(lenient_plan());
  EXPECT_EQ(judgement.verdict(), Verdict::time_limit);
  EXPECT_THAT(remarks_of(judgement),
              ElementsAre(HasSubstr("finished no test"), HasSubstr("The judge's Python is PyPy")));
}

TEST(JudgedSpeed, ASlowRunIsRepeatedBeforeItIsBlamed) {
  bool was_slow = false;
  FakeTester tester([&](FakeRun& run) {
    if (has_width(run.test, 3) && !std::exchange(was_slow, true)) run.time = kUnlimited;
  });
  const Judgement judgement = tester.judge(strict_plan({file_of("", {2}), file_of("", {3})}));
  EXPECT_TRUE(was_slow);
  EXPECT_EQ(judgement.verdict(), Verdict::accepted);
}

TEST(JudgedFailures, SlownessHidesNoWrongAnswerNorTheReverse) {
  for (const int wrong_width : {2, 12}) {
    FakeTester tester([&](FakeRun& run) {
      if (run.test.purpose == "ordinary") run.time = kUnlimited;
      if (has_width(run.test, wrong_width)) run.answers.back() = -5;
    });
    const Judgement judgement = tester.judge(lenient_plan());
    EXPECT_EQ(judgement.verdict(), Verdict::wrong_answer);
    EXPECT_THAT(remarks_of(judgement), Contains(HasSubstr("Also, time limit")));
  }
}

TEST(JudgedFailures, ADoubtfulCaseIsTheVerdictOnlyIfNothingElseFails) {
  const TestPlan plan = strict_plan({file_of("", {5}, 0), file_of("", {2}), file_of("", {3})});
  for (const bool is_wrong : {false, true}) {
    FakeTester tester([&](FakeRun& run) {
      if (has_width(run.test, 5)) run.ending.code = 3;
      if (is_wrong && has_width(run.test, 3)) run.answers = {-5};
    });
    const Judgement judgement = tester.judge(plan);
    EXPECT_EQ(judgement.verdict(), is_wrong ? Verdict::wrong_answer : Verdict::crash);
    EXPECT_THAT(remarks_of(judgement),
                ElementsAre(HasSubstr(is_wrong ? "Also, crash" : "only on")));
  }
}

TEST(JudgedFailures, DebugLinesAreTheVerdictOnlyIfTheAnswersAreRight) {
  for (const bool is_wrong : {false, true}) {
    FakeTester tester([&](FakeRun& run) {
      run.extra_output = "left: 3\n";
      if (is_wrong && has_width(run.test, 12)) run.answers.back() = -5;
    });
    const Judgement judgement = tester.judge(lenient_plan());
    EXPECT_EQ(judgement.verdict(), is_wrong ? Verdict::wrong_answer : Verdict::malformed_output);
    EXPECT_THAT(remarks_of(judgement),
                ElementsAre(HasSubstr(is_wrong ? "Also, malformed" : "right on 17 instances")));
  }
}

TEST(JudgedFailures, AFullHeapIsAMemoryLimit) {
  FakeTester tester([](FakeRun& run) {
    run.ending.code = 1;
    run.errors = "java.lang.OutOfMemoryError: Java heap space";
  });
  EXPECT_EQ(tester.judge(lenient_plan()).verdict(), Verdict::memory_limit);
}

TEST(Counterexamples, AreShrunkToTheSmallestInputThatFails) {
  FakeTester tester([](FakeRun& run) {
    for (const bricks::Board& board : run.test.cases.as<bricks::Board>())
      run.ending.code |= board.width > 4 ? 1 : 0;
  });
  const Counterexample found = counterexample_of(tester.judge(lenient_plan(), kAmpleTime));
  EXPECT_TRUE(found.minimal);
  EXPECT_FALSE(found.leaks_state);
  EXPECT_EQ(found.numbers_before, 1 + 5 * (3 + 24));
  EXPECT_TRUE(found.run.test.cases.size() == 1 && has_width(found.run.test, 5));
}

TEST(Counterexamples, ShowAStackThatIsTooSmall) {
  FakeTester tester([](FakeRun& run) {
    if (run.limits.stack_bytes < 8 * kMegabyte) run.ending = {Ending::Kind::signalled, 11};
  });
  EXPECT_THAT(remarks_of(tester.judge(lenient_plan())),
              ElementsAre(HasSubstr("overflows its stack of 1 MB")));
}

TEST(Counterexamples, ShowAProgramThatPrintsAConstant) {
  FakeTester tester([](FakeRun& run) {
    run.answers = {-1};
    run.ending.read_input = false;
  });
  EXPECT_THAT(remarks_of(tester.judge(strict_plan({file_of("", {2}), file_of("", {3})}))),
              ElementsAre(HasSubstr("read none"), HasSubstr("the same for every input")));
}

/// It has the mistake no-upward-blast.
void blast_wrongly(FakeRun& run) {
  const MistakeInfo& mistake = find_named(bricks_game().mistakes(), "no-upward-blast", "mistake");
  run.answers = bricks_game().mistaken_answers(mistake, run.test.cases);
  run.time = Seconds(0.01);
}

/// The best shot sets off a chain that ends with an upward blast.
TestPlan plan_with_upward_blast() {
  const Instances board = bricks_game().open(text_source("", "1\n1 2 2\n1 0\n2 2\n"))->read_all();
  return strict_plan({test_of(bricks_game(), "", board)});
}

TEST(MutantHints, NameTheMutantThatMatchesAndCountEachInstanceOnce) {
  std::set<std::string> instances;
  FakeTester tester([&](FakeRun& run) {
    blast_wrongly(run);
    for (std::size_t at = 0; at < run.test.cases.size(); ++at)
      instances.insert(bricks_game().to_text(run.test.cases[at]));
  });
  const TestRun wrong = tester.run(plan_with_upward_blast().light[0], {});
  ASSERT_EQ(wrong.verdict, Verdict::wrong_answer);
  const Hints hints = find_hints(tester, wrong);
  ASSERT_EQ(hints.mutants.size(), 1);
  EXPECT_EQ(hints.mutants[0].name, "no-upward-blast");
  EXPECT_EQ(hints.compared, instances.size());
  EXPECT_FALSE(hints.none_match);
}

TEST(MutantHints, NameNoMutantThatExplainsOnlySomeAnswers) {
  FakeTester tester([](FakeRun& run) {
    blast_wrongly(run);
    if (run.answers.size() == 50) run.answers.back() = -5;
  });
  const Judgement judgement = tester.judge(plan_with_upward_blast());
  EXPECT_EQ(judgement.verdict(), Verdict::wrong_answer);
  EXPECT_GT(counterexample_of(judgement).hints.compared, 1);
  EXPECT_THAT(counterexample_of(judgement).hints.mutants, IsEmpty());
  EXPECT_THAT(to_text(tester.puzzle(), judgement, Ink::plain),
              HasSubstr("No hint is given, as none"));
}

}  // namespace
}  // namespace puzzlebench::judge_tests
