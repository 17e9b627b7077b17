// Text on its way in from programs and users, and on its way out to readers.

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
