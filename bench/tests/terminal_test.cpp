#include "puzzlebench/bench/terminal/figures.hpp"
#include "puzzlebench/bench/terminal/table.hpp"
#include "puzzlebench/bench/terminal/words.hpp"
#include "puzzlebench/core/tests/support.hpp"
#include "puzzlebench/core/text/unicode.hpp"

namespace puzzlebench::testing {
namespace {

TEST(TerminalTables, AlignByDisplayWidth) {
  const Table table{.rows = {{"홍길동", "1"}, {"Rene\u0301", "2"}, {"a\x07", "3"}}};
  EXPECT_EQ(to_text(table), "  홍길동  1\n  Rene\u0301    2\n  a\\x07   3\n");
  EXPECT_EQ(cut_to_width("홍길동", 5), "홍길");
}

TEST(Commands, NameTheFilesInsideTheirWords) {
  EXPECT_THAT(files_named_by(Words{"sh", "-c", "python3 'a.py' <in", "--model=m", "b c"}),
              ::testing::IsSupersetOf({"a.py", "in", "m", "b c"}));
}

TEST(Words, SplitAtAnySeparatorAndAreNeverEmpty) {
  EXPECT_THAT(split_at(":a::b;c;", ":;"), ElementsAre("a", "b", "c"));
  EXPECT_EQ(split_at("", ":"), Words{});
}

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

}  // namespace
}  // namespace puzzlebench::testing
