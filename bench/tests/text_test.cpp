// Text on its way in from programs and users, and on its way out to readers.

#include "puzzlebench/bench/terminal/figures.hpp"
#include "puzzlebench/bench/terminal/words.hpp"
#include "puzzlebench/core/tests/support.hpp"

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

}  // namespace
}  // namespace puzzlebench::testing
