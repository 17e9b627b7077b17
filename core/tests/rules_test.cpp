// The rules, on instances small enough to check by eye. Every variant must get each right.

#include "puzzlebench/core/bricks/rules.hpp"

#include "puzzlebench/core/maze/rules.hpp"
#include "support.hpp"

namespace puzzlebench::testing {
namespace {

template <Puzzle P>
void expect_answer(std::string_view text, int answer) {
  const InstanceOf<P> instance = parse_one<P>(text);
  for (const Variant<P>& variant : P::variants()) {
    const OutcomeOf<P> outcome = solve<P>(variant, instance);
    EXPECT_TRUE(attains<P>(instance, outcome, answer))
        << variant.name << " gives " << outcome.answer << ", not " << answer << ", for " << text;
  }
}

bricks::Board after_shot(std::string_view text, int column) {
  bricks::Board board = parse_one<Bricks>(text);
  shoot(board, column);
  return board;
}

TEST(BricksRules, ABrickOfPowerPReachesOneCellFewer) {
  EXPECT_EQ(after_shot("1 7 1\n1 1 1 3 1 1 1", 3), parse_one<Bricks>("1 7 1\n1 0 0 0 0 0 1"));
}

TEST(BricksRules, BlastsPassOverGapsAndChainUpwards) {
  EXPECT_EQ(after_shot("1 3 3\n0 0 7\n0 0 1\n3 0 2", 0),
            parse_one<Bricks>("1 3 3\n0 0 0\n0 0 0\n0 0 7"));
}

TEST(BricksRules, NothingFallsBeforeTheFirstHit) {
  constexpr std::string_view kFloating = "1 3 2\n2 1 0\n0 0 0";
  EXPECT_EQ(after_shot(kFloating, 2), parse_one<Bricks>(kFloating));
  expect_answer<Bricks>("1 2 3\n2 0\n0 0\n0 1", 1);
  expect_answer<Bricks>("2 3 3\n3 0 0\n0 0 1\n0 1 1", 0);
  expect_answer<Bricks>("2 4 3\n3 0 0 0\n0 0 0 1\n0 1 1 1", 1);
}

TEST(BricksRules, EmptyColumnsAndSpareShotsChangeNothing) {
  expect_answer<Bricks>("4 2 2\n0 0\n0 0", 0);
  expect_answer<Bricks>("4 3 1\n0 0 1", 0);
  expect_answer<Bricks>("16 1 1\n9", 0);
}

TEST(BricksRules, TheBestFirstShotMayRemoveTheLeast) {
  expect_answer<Bricks>("2 4 3\n1 0 0 2\n9 0 0 1\n1 0 0 1", 2);
}

TEST(MazeRules, ATurnIsClockwise) {
  EXPECT_EQ(maze::turned(maze::cell(0, 1), 5), maze::cell(1, 4));
  EXPECT_EQ(maze::turned(maze::cell(0, 0), 8, 3), maze::cell(7, 0));
}

TEST(MazeRules, AnOpenCubeHasADirectPathAndAClosedOneNone) {
  expect_answer<Maze>("11\n11\n11\n11", 3);
  expect_answer<Maze>("00\n00\n00\n00", kNoSolution);
}

TEST(MazeRules, LayersMayBeReorderedAndTurned) {
  expect_answer<Maze>("001\n001\n111\n000\n000\n100\n100\n000\n000", 6);
}

TEST(MazeRules, BothCornersMustBeOpen) {
  expect_answer<Maze>("111\n111\n111\n010\n111\n010\n010\n111\n010", kNoSolution);
}

TEST(MazeRules, LayersAreNeverFlipped) {
  // Only hooks have a corner. The wheels' arms meet a hook of one hand, but not its mirror image.
  const std::string wheel = "0100\n0111\n1110\n0010\n";
  const std::string start = "1100\n0000\n0000\n0000\n" + wheel + wheel;
  expect_answer<Maze>(start + "1100\n0000\n0000\n0000\n", 9);
  expect_answer<Maze>(start + "1000\n1000\n0000\n0000\n", kNoSolution);
}

TEST(Drawing, BricksShowsEachBlast) {
  const bricks::Board board = parse_one<Bricks>("1 3 2\n0 2 0\n1 1 1");
  const std::string drawing = Bricks::draw_solution(
      board, solve<Bricks>(fast_variant<Bricks>(), board).solution, Ink::plain);
  EXPECT_THAT(drawing, HasSubstr("shot 1: column 1"));
  EXPECT_THAT(drawing, HasSubstr(" 1 [1] 1 "));
  EXPECT_THAT(drawing, HasSubstr("2 left"));
  EXPECT_THAT(drawing, Not(HasSubstr("\x1b")));
}

TEST(Drawing, MazeNumbersTheSteps) {
  const std::string drawing =
      Maze::draw_solution(parse_one<Maze>("11\n01\n00\n01"), {}, Ink::plain);
  EXPECT_THAT(drawing, ::testing::ContainsRegex("0  1 +#  #\n  #  2 +#  3\n"));
}

}  // namespace
}  // namespace puzzlebench::testing
