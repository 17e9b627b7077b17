// Text as people paste it, as a pipe delivers it, and as a shard passes over it.

#include <limits>

#include "support.hpp"
#include "ways_to_read.hpp"

namespace puzzlebench::testing {
namespace {

using namespace std::string_literals;

// Functions, as a string constant could throw before main().
std::string board_a() { return "1 3 2\n0 2 0\n1 1 1\n"; }
std::string board_b() { return "2 4 2\n1 0 0 1\n2 1 0 1\n"; }
std::string maze_a() { return "1 0\n0 1\n1 1\n0 0\n"; }
std::string maze_b() { return "1 1\n1 0\n1 0\n0 1\n"; }

std::string repeated(std::string_view text, int times) {
  std::string all;
  for (; times > 0; --times) all += text;
  return all;
}

template <Puzzle P>
void expect_same(const std::string& tidy, const std::vector<std::string>& forms) {
  const Reading<P> wanted{parse<P>(tidy), ""};
  for (const std::string& text : forms) {
    EXPECT_EQ(read_by_scanner<P>(text).error, "") << text;
    EXPECT_TRUE(read_by_scanner<P>(text) == wanted) << text;
    EXPECT_TRUE(read_streamed<P>(text, 1000, Workers()) == wanted) << text;
  }
}

template <Puzzle P>
std::string error_in(const std::string& text) {
  return read_by_scanner<P>(text).error;
}

template <Puzzle P>
Reader<P> read_to_the_end(const std::string& text) {
  Reader<P> reader(text_source("in", text));
  (void)reader.skip(std::numeric_limits<std::uint64_t>::max());
  return reader;
}

TEST(Pasted, CharactersThatStandForDigitsAndSeparators) {
  expect_same<Bricks>(board_a(), {
                                     "１　３　２\n０，２，０\n𝟏、𝟏、𝟏\n",
                                     "1\u20033\u20092\n0\u200B2\u20020\n1 1 1\r\n\x1A",
                                     "\"1\",\"3\",\"2\"\n'0' '2' '0'\n“1” ‘1’ 「1」\n",
                                     "(1, 3, 2)\n{{0, 2, 0},\n {1, 1, 1}};\n",
                                     "> 1 3 2\n| 0 | 2 | 0 |\n| 1 | 1 | 1 |\n",
                                 });
}

TEST(Pasted, FractionsOfZero) {
  expect_same<Bricks>(board_a(), {"1.0 3.00 2\n[0. 2. 0.]\n1.000e+00 1 1\n",
                                  "1,0;;\n1,0;3,0;2,0\n0,0;2,0;0,0\n1,00\t1,00\t1,00\n"});
  expect_same<Maze>(repeated("1 0 0 1 1\n", 25), {repeated("1,0;0,0;0,0;1,0;1,0\n", 25)});
  expect_same<Maze>("1 0\n1 0\n0 0\n1 0\n", {"1,0\n1,0;0,0\n1,0\n"});
  expect_same<Bricks>("1 2 2\n1 0\n2 0\n", {"1,2,2\n1,0;2,0\n"});
  EXPECT_THAT(error_in<Bricks>("1 1 1\n1.5\n"), HasSubstr("found '1.5'"));
}

TEST(Pasted, TitlesAndFencesBetweenInstances) {
  for (const std::string title :
       {"Example 2", "```text", "-----", "=== Test 1 of 2 ===", "[입력]", "5656. 벽돌 깨기",
        "16985번", "2nd try", "例 2", "Case: 1", "Seen on 2024-05-17", "The sizes are: 4 10 10"}) {
    const std::string line = title + "\n";
    const auto titled = [&](const std::string& first, const std::string& second) {
      return std::string(line).append(first).append(line).append(second);
    };
    expect_same<Bricks>(board_a() + board_b(), {titled(board_a(), board_b()) + line,
                                                titled("2\n" + board_a(), board_b())});
    const std::string mazes = titled(maze_a(), maze_b()) + line;
    expect_same<Maze>(maze_a() + maze_b(), {mazes});
    EXPECT_EQ(read_to_the_end<Maze>(mazes).title_lines(), 3) << title;
  }
}

TEST(Pasted, ValuesAfterALabel) {
  expect_same<Bricks>(board_a(), {"Input: 1 1 3 2 0 2 0 1 1 1", "Input: " + board_a(),
                                  "Input: 1\n" + board_a(), "N W H: 1 3 2\n1\n" + board_a()});
  const std::string row = "[1, 0, 0, 1, 1],\n";
  expect_same<Maze>(repeated("1 0 0 1 1\n", 50),
                    {repeated("Input: " + repeated("1 0 0 1 1 ", 25) + "\n", 2),
                     repeated("입력 " + repeated("10011", 25) + "\n", 2),
                     repeated("a = np.array([" + repeated(row, 25) + "])\n", 2)});
  EXPECT_THAT(error_in<Maze>("Input: " + repeated("1 ", 99) + "x"), HasSubstr("1:206: expected 0"));
  EXPECT_THAT(error_in<Maze>("Input: 1 0 1"), HasSubstr("line 1 was skipped as a title"));
}

TEST(Pasted, AnswersUnderATitle) {
  expect_same<Maze>(maze_a() + maze_b(),
                    {"In 1\n" + maze_a() + "Out 1\n11\nIn 2\n" + maze_b() + "Out 2\n-1\n",
                     maze_a() + maze_b() + "Output\n12\n\n3", maze_a() + "Next\n11\n10\n10\n01\n"});
  EXPECT_THAT(error_in<Maze>(maze_a() + "Next\n11\n10\n"), HasSubstr("found only 2"));
}

TEST(Pasted, BlocksWithTheirOwnCounts) {
  expect_same<Bricks>(board_a() + board_b() + board_a(),
                      {"1\n" + board_a() + "2\n" + board_b() + board_a(),
                       "2\n" + board_a() + board_b() + "#1 2\nSecond file\n1\n" + board_a(),
                       "1 1 3 2 0 2 0 1 1 1\n2 2 4 2 1 0 0 1 2 1 0 1 1 3 2 0 2 0 1 1 1"});
  EXPECT_THAT(error_in<Bricks>("1\n" + board_a() + "2\n" + board_b()),
              HasSubstr("expected 2 cases, as declared, found only 1"));
  EXPECT_THAT(error_in<Bricks>("1\n1 5 1\n0 0 0 0 0\n1 1 1 1 1\n"),
              HasSubstr("expected 1 case, as declared"));
}

TEST(Pasted, BracketsStateTheLengthOfARow) {
  const std::string bracketed =
      "[" + repeated("[[1,0,0,1],[1,1,0,1],[0,0,0,1],[1,1,1,1]],", 4) + "],";
  expect_same<Maze>(repeated("1 0 0 1\n1 1 0 1\n0 0 0 1\n1 1 1 1\n", 4 * 125),
                    {"[" + repeated(bracketed, 125) + "]"});
  expect_same<Maze>(repeated("1 0 0 1 1\n", 25), {"[" + repeated("1,0,0,1,1,", 25) + "]",
                                                  repeated("[" + repeated("10011,", 5) + "]", 5)});
  expect_same<Bricks>(board_a(), {"1 3 2 [[0,2,0],[1,1,1]]", "1 3 2\n[0,2,0,1,1,1]",
                                  "[1,3,2,0,2,0,1,1,1]", "1 3 2\n[0][2][0]\n[1][1][1]"});
  for (const std::string sizes : {"1\n1 2 3\n", "1 2 3 "}) {
    EXPECT_THAT(
        error_in<Bricks>(sizes + "[[1,0,1],[5,8,1]]"),
        HasSubstr("W = 2 values in row 1, found 3 in its brackets; W and H may be swapped"));
  }
  EXPECT_THAT(error_in<Bricks>("1 2 2\n[1,0],[1,1,1]"), HasSubstr("in row 2, found 3"));
  EXPECT_THAT(error_in<Maze>("[1,0][1,1,0,1][1,1]"), HasSubstr("2 cells in row 2"));
  EXPECT_THAT(error_in<Maze>(repeated("[" + repeated("1,", 64) + "]", 125)),
              HasSubstr("found 64 in its brackets"));
}

TEST(Pasted, WholeBoardsOnALineNeedNoCount) {
  const std::string board = "1 4 2\n1 0 3 1\n1 1 1 1\n";
  expect_same<Bricks>(board, {"1 4 2 1 0 3 1 1 1 1 1", "1 1 4 2 1 0 3 1 1 1 1 1"});
  expect_same<Bricks>(board + board_a(), {"1 4 2 1 0 3 1 1 1 1 1\n1 3 2 0 2 0 1 1 1\n",
                                          "1 4 2 1 0 3 1 1 1 1 1 1 3 2 0 2 0 1 1 1"});
  expect_same<Bricks>("1 1 1\n5\n", {"1 1 1 1\n5\n"});
  EXPECT_THAT(read_to_the_end<Bricks>("1 3 1 2 5 5").warning(), HasSubstr("without a count"));
}

TEST(Pasted, SizesMayBeNamedAsWeLabelThem) {
  const std::string rows_a = "\n0 2 0\n1 1 1\n";
  const std::string named_b =
      Bricks::size_label(parse_one<Bricks>(board_b())) + "\n1 0 0 1\n2 1 0 1\n";
  expect_same<Bricks>(
      board_a() + board_b(),
      {"N=1 W=3 H=2" + rows_a + named_b, "2\nn = 1, w = 3, h = 2" + rows_a + named_b,
       "Board 1\nH=2 W=3 N=1" + rows_a + "Board 2\n" + named_b});
  expect_same<Bricks>(board_a() + board_b(),
                      {"N=1 W=3 H=2\n" + board_a() + "N=2 W=4 H=2\n" + board_b()});
  expect_same<Bricks>(repeated(board_a(), 2),
                      {repeated("Case 1: N=1 W=3 H=2" + rows_a, 2),
                       repeated("N=1\nW=3\nH=2" + rows_a, 2), repeated("seed=7\n" + board_a(), 2)});
  EXPECT_THAT(error_in<Bricks>("N=1 W=3 W=2" + rows_a), HasSubstr("in:1:9: expected H"));
  EXPECT_THAT(error_in<Bricks>("N=17 W=3 H=2" + rows_a), HasSubstr("in:1:3: expected N"));
  EXPECT_THAT(error_in<Bricks>("N=2 W=3 H=4\n" + repeated("1 1 1 1\n", 3)), HasSubstr("swapped"));
}

TEST(Pasted, TitlesAndRulesBetweenTheLayersOfAMaze) {
  expect_same<Maze>(maze_a() + maze_a(), {repeated("Layer 1\n1 0\n0 1\nLayer 2\n1 1\n0 0\n", 2),
                                          repeated("1 0\n0 1\n-----\n1 1\n0 0\n=====\n", 2),
                                          repeated("z=0\n1 0\n0 1\nL2\n1 1\n0 0\n", 2),
                                          repeated("1층\n10\n01\n2층\n11\n00\n", 2)});
  expect_same<Maze>(repeated("1 0 0 1 1\n", 25),
                    {repeated("Layer: " + repeated("1 0 0 1 1\n", 5), 5)});
  EXPECT_THAT(
      error_in<Maze>("Maze 1\n" + repeated("101\n", 6) + "Maze 2\n" + repeated("101\n", 12)),
      HasSubstr("in:8:1: expected 0 or 1"));
}

TEST(Pasted, ACountAboveMazesIsNamed) {
  for (const std::string count : {"1", "3", "10", "25", "100"}) {
    for (const std::string row : {"1 0 0 1 1\n", "10011\n"})
      EXPECT_THAT(error_in<Maze>(count + "\n" + repeated(row, 25)), HasSubstr("mazes take none"));
  }
  EXPECT_EQ(read_to_the_end<Maze>("10\n01\n11\n00\n").warning(), "");
}

TEST(Pasted, ATypoIsNoTitle) {
  for (const std::string header :
       {"l 3 1", "1 NaN 1", "one 3 1", "q1 3 1", "ㅂ 3 1", "1 3 1 header", "-1 3 1"}) {
    EXPECT_THAT(error_in<Bricks>(board_a() + header + "\n1 3 1\n1 1 1\n"), HasSubstr("in:4:"))
        << header;
  }
  EXPECT_THAT(error_in<Maze>(maze_a() + "1O110\n"), HasSubstr("in:5:2: expected 0 or 1"));
  EXPECT_THAT(error_in<Maze>("1 0\nlayer two\n0 1\n1 1\n0 0\n"), HasSubstr("in:2:1: expected 0"));
}

TEST(Pasted, AnotherEncodingIsNamed) {
  EXPECT_THAT(error_in<Maze>("\xBF\xB9\xC1\xA6 1\n" + maze_a()), HasSubstr("is not UTF-8"));
  EXPECT_THAT(error_in<Bricks>("[\xC0\xD4\xB7\xC2]\n" + board_a()), HasSubstr("is not UTF-8"));
  expect_same<Bricks>(board_a(), {"Input \xBF\xB9\n" + board_a() + "# \xC1\xA6"});
  EXPECT_THAT(error_in<Maze>("\xFF\xFE\x31\0\0\xD8\x31\0"s), HasSubstr("1:2: expected 0 or 1"));
}

TEST(Pasted, ASecondReadingGivesAWarning) {
  EXPECT_THAT(read_to_the_end<Bricks>("1\n1 2 4\n0 2 0 0\n1 1 1 1\n").warning(),
              HasSubstr("in:3:1: W and H may be swapped"));
  EXPECT_THAT(error_in<Bricks>("1 2 3\n0 2 0\n1 1 1\n"), HasSubstr("write '1 3 2' above it"));
  const std::string wide = repeated("1 0 0 1 1,", 5) + "\n";
  EXPECT_THAT(read_to_the_end<Maze>(repeated(wide, 15)).warning(),
              ::testing::ContainsRegex("in:1:1: .* side by side.*and 2 more"));

  EXPECT_EQ(read_to_the_end<Bricks>("1 1 2 4 0 2 0 0 1 1 1 1").warning(), "");
  EXPECT_EQ(read_to_the_end<Bricks>("1 2 4\n0 2 0 0 1 1 1 1").warning(), "");
  EXPECT_EQ(read_to_the_end<Maze>(repeated("1", 125)).warning(), "");
  EXPECT_EQ(read_to_the_end<Maze>(repeated(repeated("[1,0,0,1,1]", 5) + "\n", 5)).warning(), "");
}

/// Sends the pieces one by one, and checks that each has been answered before the next is asked
/// for.
template <Puzzle P>
void expect_prompt_answers(const std::vector<std::string>& pieces) {
  std::size_t sent = 0;
  std::size_t answered = 0;
  const auto send = [&](std::span<char> buffer) -> std::size_t {
    EXPECT_EQ(answered, sent) << pieces[sent - 1];
    return sent < pieces.size() ? pieces[sent++].copy(buffer.data(), buffer.size()) : 0;
  };
  Reader<P> reader({.name = "pipe", .read = send, .interactive = true});
  BatchStream<P, std::size_t>::run(
      reader, Workers(),
      [](const Batch<P>& batch, std::size_t& count) { count = batch.instances.size(); },
      [&](const std::size_t& count) { answered += count; });
  EXPECT_EQ(answered, pieces.size());
}

TEST(Pipe, EachInstanceIsAnsweredAsSoonAsItIsWhole) {
  expect_prompt_answers<Maze>({"11\n11\n11\n11\n", maze_a(), "1 1\n11 11 11\n", "11\r11\r11\r11\r",
                               "\n```\n" + maze_a() + "```\n\n\n", maze_b() + "1 1\n",
                               "11\n11\n11\n", "Next\n11\n11\n11\n11\n", repeated("11111\n", 25)});
  expect_prompt_answers<Bricks>({"2\n" + board_a(), "1 2 2\n1 1 1 1\n", "1\nInput: 1 1 1\n5\n",
                                 "2\n1 2 1\n1 1 \n# next\n1 2 1\n", "1 1\r\n"});
}

TEST(Shards, SkippingCountsAsReadingDoes) {
  // A comment and a blank line as long as a row, and then a line of two rows.
  const std::string text = repeated(maze_a() + "\n", 3) + "1 1\n# 1\n1 1\n1 1\n0 0\n" +
                           "1 1\n; ;\n1 1\n0 0\n0 0\n" + "1 0\n1 1 1 1\n0 0\nTitle\n" + maze_b();
  const auto all = parse<Maze>(text);
  ASSERT_EQ(all.size(), 7);
  for (std::size_t skipped = 0; skipped < all.size(); ++skipped) {
    Reader<Maze> reader(text_source("in", text));
    EXPECT_EQ(reader.skip(skipped), skipped);
    maze::Layers next;
    EXPECT_TRUE(reader.next(next) && next == all[skipped]);
    EXPECT_EQ(reader.skip(100), all.size() - skipped - 1);
  }
}

TEST(Shards, TidyTextIsSkippedUndecodedAndAStreamStopsWhereItIsTold) {
  const std::string text = "9999\n" + board_a() + repeated(board_b(), 3000) + "damage 1 2 3 4 5 6";
  Reader<Bricks> reader(text_source("in", text));
  reader.skip(1);
  reader.stop_after(2500);
  std::uint64_t end = 0;
  BatchStream<Bricks, std::uint64_t>::run(
      reader, Workers(),
      [](const Batch<Bricks>& batch, std::uint64_t& to) {
        to = batch.first + batch.instances.size();
      },
      [&](const std::uint64_t& to) { end = to; });
  EXPECT_EQ(end, 2501);
  EXPECT_EQ(read_to_the_end<Maze>(maze_a() + "1 1\n1 7\n1 1\n1 1\n").count(), 2);
}

}  // namespace
}  // namespace puzzlebench::testing
