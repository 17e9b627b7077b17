#include <gmock/gmock.h>

#include "puzzlebench/bench/terminal/table.hpp"
#include "puzzlebench/bench/terminal/words.hpp"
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

}  // namespace
}  // namespace puzzlebench::testing
