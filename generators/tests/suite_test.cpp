#include "puzzlebench/generators/suites/suite.hpp"

#include <set>

#include "puzzlebench/core/bricks/rules.hpp"
#include "puzzlebench/core/tests/support.hpp"
#include "puzzlebench/generators/bricks/flawed.hpp"
#include "puzzlebench/generators/datasets/strict.hpp"
#include "puzzlebench/generators/maze/flawed.hpp"
#include "puzzlebench/generators/suites/shrink.hpp"

namespace puzzlebench::testing {
namespace {

template <Puzzle P>
const std::vector<puzzlebench::Test<P>>& suite() {
  static const auto tests = make_suite<P>(1, Workers::of(usable_cores()));
  return tests;
}

template <Puzzle P>
std::vector<InstanceOf<P>> shrunk_for(const Mistake<P>& mistake) {
  auto tests = suite<P>();
  if (mistake.subtle) std::ranges::reverse(tests);  // The probes that catch it come last.
  const auto test =
      std::ranges::find_if(tests, [&](const auto& one) { return one.fails(mistake); });
  return shrink<P>(
      test->cases, [&](auto cases) { return !mistake.prints(cases, answers_to<P>(cases)); },
      [](const auto& /*so_far*/) { return true; });
}

template <class P>
class Suites : public ::testing::Test {};
TYPED_TEST_SUITE(Suites, Puzzles, PuzzleName);

TYPED_TEST(Suites, CatchEveryMutantSeveralTimes) {
  using P = TypeParam;
  EXPECT_LE(suite<P>().size(), kMostSuiteTests);
  auto lightest_first = suite<P>();  // Most mutants are then caught before the slow tests.
  std::ranges::stable_sort(lightest_first, {},
                           [](const auto& test) { return kit<P>().effort(test.cases.front()); });
  for (const Mistake<P>& mistake : kit<P>().mistakes) {
    int failures = 0;
    for (const auto& test : lightest_first) {
      if (failures < kFailuresWanted && test.fails(mistake)) ++failures;
    }
    EXPECT_EQ(failures, kFailuresWanted) << mistake.name;
  }
}

// Otherwise a mutant could fail for a reason that it is not named for.
TYPED_TEST(Suites, PassTheMutantsSolverWhenItHasNoFlaw) {
  for (const auto& test : suite<TypeParam>()) {
    EXPECT_EQ(solve_flawed(test.cases.back(), {}), test.answers.back()) << test.purpose;
  }
}

TYPED_TEST(Suites, AreInTheJudgesExactForm) {
  using P = TypeParam;
  for (const auto& test : suite<P>()) {
    EXPECT_EQ(first_departure<P>(to_text<P>(test.cases), test.cases, test.cases.size()),
              std::nullopt);
  }
}

TYPED_TEST(Suites, HaveProbesThatAreWithinTheJudgesLimits) {
  using P = TypeParam;
  for (std::uint64_t index = 0; index < 3 * kit<P>().probes.size(); ++index) {
    const auto cases = probing_test<P>(2, index, kit<P>()).cases;
    EXPECT_EQ(first_departure<P>(to_text<P>(cases), cases, cases.size()), std::nullopt) << index;
    if constexpr (std::same_as<P, Bricks>) {
      EXPECT_TRUE(std::ranges::none_of(cases, bricks::has_floating_bricks)) << index;
    }
  }
}

TYPED_TEST(Suites, KeepTheTestsThatWereReleased) {
  using P = TypeParam;
  const bool is_bricks = std::same_as<P, Bricks>;
  std::string text;
  for (const auto& test : std::span(suite<P>()).first(is_bricks ? 37 : 56))
    text += to_text<P>(test.cases);
  EXPECT_EQ(sha256(text), is_bricks
                              ? "cf6334a280a0316f3d754f7522135f265b9f9759e5306e1ee0c73d72632b6293"
                              : "6c87b0fddcde67f77a09a09199402626399781a0050a70beab5b0e9b39e87f62");
}

TEST(Mutants, ThoseForHintsDoWhatTheyAreNamedFor) {
  const auto bricks_answer = [](std::string_view mistake, std::string_view text) {
    return find_named(kit<Bricks>().mistakes, mistake, "").answers(parse<Bricks>(text)).at(0);
  };
  EXPECT_EQ(bricks_answer("shot-bomb-stays", "1\n1 2 2\n0 0\n2 2\n"), 1);
  EXPECT_EQ(bricks_answer("shot-bomb-stays-unless-hit", "1\n1 2 2\n0 0\n2 2\n"), 0);
  EXPECT_EQ(bricks_answer("shot-bomb-stays-unless-hit", "1\n1 2 2\n0 0\n2 1\n"), 1);
  EXPECT_EQ(bricks_answer("spare-shots-subtracted", "1\n4 2 2\n0 0\n2 1\n"), -3);

  const auto maze_answer = [](std::string_view mistake, const maze::Layers& layers) {
    return find_named(kit<Maze>().mistakes, mistake, "").answers({&layers, 1}).at(0);
  };
  maze::Layers open{.side = 3};  // These mutants search every stacking of an open maze.
  std::ranges::fill(std::span(open.open).first(open.side), maze::all_cells(open.side));
  maze::Layers one_corner_blocked = open;
  one_corner_blocked.open[0] &= ~maze::cell(0, 0);
  maze::Layers dead_end = kit<Maze>().trivial;
  dead_end.open[2] |= maze::cell(0, 0);
  EXPECT_EQ(answer_to<Maze>(dead_end), 12);
  EXPECT_EQ(maze_answer("zero-and-one-swapped", maze::Layers{}), 12);
  EXPECT_EQ(maze_answer("minus-one-wins", dead_end), -1);
  EXPECT_EQ(maze_answer("minus-one-wins", one_corner_blocked), 6);
  EXPECT_EQ(maze_answer("minus-one-wins-at-exit", one_corner_blocked), -1);
  EXPECT_EQ(maze_answer("minus-one-wins-at-exit", open), 6);
}

TEST(Suites, SpanTheAnswers) {
  const auto answers_in = [](const auto& tests) {
    std::set<int> answers;
    for (const auto& test : tests) answers.insert(test.answers.begin(), test.answers.end());
    return answers;
  };
  EXPECT_THAT(answers_in(suite<Bricks>()), ::testing::IsSupersetOf({0, 1, 2, 176, 179}));
  EXPECT_THAT(answers_in(suite<Maze>()), ::testing::IsSupersetOf({-1, 12, 14, 16, 18, 20, 22}));
  EXPECT_GT(*answers_in(suite<Maze>()).rbegin(), 48);
}

TEST(Suites, NeedNeitherAPlanNorMutants) {
  Kit<Maze> tools{.parameters = kit<Maze>().parameters, .families = kit<Maze>().families};
  EXPECT_THAT(make_suite<Maze>(1, Workers(), tools), ::testing::IsEmpty());
  tools.mistakes = kit<Maze>().mistakes.first(1);
  EXPECT_THAT(make_suite<Maze>(1, Workers(), tools), ::testing::SizeIs(kFailuresWanted));
  EXPECT_THROW(FreshTests<Maze>(1, Kit<Maze>{}), Error);
}

TEST(Shrinking, LeavesFewNumbersForMostMutantsInBricks) {
  std::vector<int> sizes;
  for (const Mistake<Bricks>& mistake : kit<Bricks>().mistakes) {
    const std::vector<bricks::Board> boards = shrunk_for(mistake);
    EXPECT_FALSE(mistake.prints(boards, answers_to<Bricks>(boards))) << mistake.name;
    EXPECT_EQ(boards.size(), mistake.name.starts_with("stale") ? 2 : 1) << mistake.name;
    EXPECT_EQ(Bricks::beyond_judge(boards[0]), std::nullopt) << mistake.name;
    sizes.push_back(4 + boards[0].width * boards[0].height);
  }
  std::ranges::sort(sizes);
  EXPECT_LT(sizes[sizes.size() * 3 / 4], 40);
}

TEST(Shrinking, LeavesLittleMoreThanAPathInAMaze) {
  const maze::Layers layers =
      shrunk_for(find_named(kit<Maze>().mistakes, "counts-cells", "")).at(0);
  int open = 0;
  for (const maze::Layer layer : layers.open) open += std::popcount(layer);
  EXPECT_EQ(open, answer_to<Maze>(layers) + 1);
}

TEST(Shrinking, StopsWhenToldTo) {
  const std::vector<bricks::Board>& cases = suite<Bricks>().back().cases;
  EXPECT_EQ(
      shrink<Bricks>(cases, [](auto) { return true; }, [](const auto&) { return false; }), cases);
}

}  // namespace
}  // namespace puzzlebench::testing
