// Text on its way in from programs and users, and on its way out to readers.

#include "puzzlebench/bench/process/answers.hpp"
#include "puzzlebench/bench/report/formats.hpp"
#include "puzzlebench/bench/terminal/figures.hpp"
#include "puzzlebench/bench/terminal/words.hpp"
#include "puzzlebench/core/tests/support.hpp"
#include "runs.hpp"

namespace puzzlebench::testing {
namespace {

TEST(Words, SplitAsAShellWouldWithoutExpanding) {
  EXPECT_THAT(split_words(R"(a 'b c' "d \" $e" f\ g '' *;h)"),
              ElementsAre("a", "b c", "d \" $e", "f g", "", "*;h"));
  EXPECT_THAT(error_of([] { return split_words("a 'b"); }), HasSubstr("never closed"));
}

TEST(Words, JoinSoThatTheySplitAgain) {
  const Words words{"it's", "", "a b", "$(x)", "plain"};
  EXPECT_EQ(join_words(words), R"x('it'\''s' '' 'a b' '$(x)' plain)x");
  EXPECT_EQ(split_words(join_words(words)), words);
}

TEST(Figures, KeepThreeDigits) {
  EXPECT_EQ(rounded(0.012345), "0.0123");
  EXPECT_EQ(rounded(99.96), "100");
  EXPECT_EQ(rounded(123'456), "123,000");
  EXPECT_EQ(abbreviated(999'600), "1.00M");
  EXPECT_EQ(duration(0.0456), "45.6 ms");
}

TEST(PrintedAnswers, WhiteSpaceDoesNotMatter) {
  const PrintedAnswers printed = read_answers("  #1\t5 \r\n\r\n# 2 -1", 2, true);
  EXPECT_THAT(printed.answers, ElementsAre(5, -1));
  EXPECT_EQ(printed.problem, "");
}

TEST(PrintedAnswers, AnythingElseIsPointedAt) {
  EXPECT_EQ(read_answers("#1 5\n#3 1", 2, true).problem, "2:1: expected '#2', found '#3'");
  EXPECT_THAT(read_answers("", 1, false).problem, HasSubstr("found the end of the output"));
  EXPECT_THAT(read_answers("12.0", 1, false).problem, HasSubstr("expected a whole number"));
  EXPECT_THAT(read_answers("12 12", 1, false).problem, HasSubstr("nothing after the last answer"));
}

TEST(Reports, LeadWithTheFindings) {
  const Report report = make_report(run_of({{key_of("reference"), {10, 10, 10}},
                                            {key_of("fast"), {1, 1, 1}},
                                            {key_of("fast", "search", 2), {0.5, 0.5, 0.5}}}));
  EXPECT_THAT(report.findings.at(0), HasSubstr("fast is the fastest on one thread, 10.0x"));
  EXPECT_THAT(report.findings.at(0), HasSubstr("With 2 threads, fast has a speedup of 2.00x"));
}

TEST(Reports, KeepNamesAsText) {
  auto run = run_of({{key_of(R"(=<b>|"x",*y*)"), {1, 2, 3}}});
  run.command = "a <script>";
  const std::string html = to_html(make_report(run));
  EXPECT_THAT(html, HasSubstr("=&lt;b&gt;|&quot;x&quot;,*y*"));
  EXPECT_THAT(html, Not(::testing::ContainsRegex("<b>|<script>")));
  EXPECT_THAT(to_markdown(make_report(run)), HasSubstr(R"(| =&lt;b&gt;\|"x",\*y\* |)"));
  EXPECT_THAT(to_csv(run), HasSubstr(R"(,"'=<b>|""x"",*y*",)"));
}

}  // namespace
}  // namespace puzzlebench::testing
