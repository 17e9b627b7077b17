#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "puzzlebench/bench/process/answers.hpp"

namespace puzzlebench {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

TEST(PrintedAnswers, AreReadThroughAnyWhiteSpace) {
  const PrintedAnswers printed = read_answers("  #1\t5 \r\n\r\n#2 -1", 2, true);
  EXPECT_THAT(printed.answers, ElementsAre(5, -1));
  EXPECT_EQ(printed.problem, "");
}

TEST(PrintedAnswers, SayWhereTheyAreMalformed) {
  EXPECT_EQ(read_answers("#1 5\n#3 1", 2, true).problem, "2:1: expected '#2', found '#3'");
  EXPECT_THAT(read_answers("# 1 12", 1, true).problem, HasSubstr("no space may follow the #"));
  EXPECT_THAT(read_answers("", 1, false).problem, HasSubstr("found the end of the output"));
  EXPECT_THAT(read_answers("12.0", 1, false).problem, HasSubstr("expected a whole number"));
  EXPECT_THAT(read_answers("12 12", 1, false).problem, HasSubstr("nothing after the last answer"));
}

TEST(PrintedAnswers, HaveALayoutFaultUnlessEveryJudgeOverlooksIt) {
  constexpr std::string_view kExact = "#1 5\n#2 0\n";
  EXPECT_EQ(layout_fault("#1 5  \n#2 0", kExact), "");
  EXPECT_EQ(layout_fault("#1 5\n#2  0\n", kExact), "line 2 is '#2  0', not '#2 0'");
  for (const char* output : {"#1 5 #2 0\n", " #1 5\n#2 0\n", "#1\n5\n#2\n0\n", "#1 5\n\n#2 0\n",
                             "#1 5\r\n#2 0\r\n", "#1 05\n#2 0\n", "#1 5\n#2 0\n\n"}) {
    EXPECT_NE(layout_fault(output, kExact), "") << output;
  }
}

TEST(SalvagedAnswers, AreSureWhereNoOtherNumberCouldBeMeant) {
  for (const char* output :
       {"5\n0\n", "5 0", "# 1 5\n# 2 0", "#1: 5\n#2: 0\n", "Case #0 5\nCase #1 0\n",
        "1 0 1\n#1 5\nleft 7\n#2 0\ntook 3 ms\n", "best 9\n5\nbest 1\n0\r\n"}) {
    const auto [answers, is_guess] = salvage_answers(output, 2);
    EXPECT_THAT(answers, ElementsAre(5, 0)) << output;
    EXPECT_FALSE(is_guess) << output;
  }
}

TEST(SalvagedAnswers, AreOtherwiseAGuessOrMissing) {
  for (const char* output : {"14\n-1\n", "answer: -1", "answer: 12\n-1\n", "-1\ntook 3 ms\n"}) {
    const auto [answers, is_guess] = salvage_answers(output, 1);
    EXPECT_THAT(answers, ElementsAre(-1)) << output;
    EXPECT_TRUE(is_guess) << output;
  }
  for (const char* output : {"", "#1 5\n#1 5\n#2 0\n", "5\n", "1\n2\n3\n"})
    EXPECT_THAT(salvage_answers(output, 2).answers, ::testing::IsEmpty()) << output;
}

}  // namespace
}  // namespace puzzlebench
