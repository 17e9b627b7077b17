#include <map>
#include <set>

#include "puzzlebench/core/bricks/rules.hpp"
#include "puzzlebench/core/tests/support.hpp"
#include "puzzlebench/generators/bricks/parts.hpp"
#include "puzzlebench/generators/datasets/checksum.hpp"
#include "puzzlebench/generators/families/generator.hpp"
#include "puzzlebench/generators/maze/flawed.hpp"

namespace puzzlebench::testing {
namespace {

template <Puzzle P>
std::vector<InstanceOf<P>> members(std::string_view family, std::size_t count,
                                   std::string_view arguments = "", std::string answers = "") {
  const Request request{std::string(family), split_arguments(arguments), std::move(answers), 7};
  return Generator<P>(request).make(0, count, Workers());
}

template <Puzzle P>
std::string file_of(const Request& request, std::uint64_t begin, std::uint64_t end,
                    const Workers& workers = {}) {
  std::string text;
  Generator<P>(request).stream(begin, end, workers,
                               [&](std::string_view piece, std::uint64_t) { text += piece; });
  return text;
}

/// A released family never changes its bytes: add rows here, and change none.
template <Puzzle P>
void expect_checksums(std::uint64_t count, const std::string& rare_answers,
                      const std::map<std::string, std::string>& golden) {
  std::map<std::string, std::string> found;
  const auto pin = [&](const std::string& name, const Request& request) {
    found[name] = sha256(file_of<P>(request, 0, count)).substr(0, 16);
  };
  for (const Family<P>& family : kit<P>().families) {
    pin(std::string(family.name), {.family = std::string(family.name)});
  }
  pin("--answer", {.answers = rare_answers});
  EXPECT_EQ(found, golden);
}

TEST(Golden, Bricks) {
  expect_checksums<Bricks>(120, "172..173",
                           {{"--answer", "47c61e7c57d60095"},
                            {"chain", "82c80fd647ba9123"},
                            {"edge", "b2e456ca0c8bf76f"},
                            {"exact", "13215499db7666eb"},
                            {"greedy-trap", "450d5eee21cad4ad"},
                            {"random", "3d50c87defb0c389"},
                            {"sparse", "67c55d333db4233b"}});
}

TEST(Golden, Maze) {
  expect_checksums<Maze>(10, "22..24",
                         {{"--answer", "c711f0e873a1cad3"},
                          {"backward", "99eea0e1e2b8047d"},
                          {"blocked", "30e13bc19b19ae37"},
                          {"edge", "35c6c46ac4ecc7ab"},
                          {"needle", "4d48556f36110622"},
                          {"planted", "936c1272aae54c53"},
                          {"random", "b6aada471b55e5b6"},
                          {"symmetric", "0e87867e5a660f2f"},
                          {"trap", "ce97c237da2db70a"},
                          {"walled", "2cb237ca6b79d7ea"}});
}

TEST(Golden, TheGeneratorIsSplitMix64) {
  // With this seed and index the counter starts at 0, for which the first output is published.
  EXPECT_EQ(Random(-std::uint64_t{0x9E37'79B9'7F4A'7C15}, 0).next(), 0xE220'A839'7B1D'CDAF);
}

template <class P>
class Families : public ::testing::Test {};
TYPED_TEST_SUITE(Families, Puzzles, PuzzleName);

TYPED_TEST(Families, DependOnNeitherThreadsNorShards) {
  using P = TypeParam;
  for (const Family<P>& family : kit<P>().families) {
    const Request request{.family = std::string(family.name), .seed = 3};
    const std::uint64_t count = family.editable ? 1000 : 7;
    const std::string whole = file_of<P>(request, 0, count);
    EXPECT_EQ(file_of<P>(request, 0, count, Workers(5)), whole) << family.name;
    std::vector<InstanceOf<P>> joined;
    for (const Shard shard : {Shard{1, 3}, Shard{2, 3}, Shard{3, 3}}) {
      std::ranges::copy(parse<P>(file_of<P>(request, shard.begin(count), shard.end(count))),
                        std::back_inserter(joined));
    }
    EXPECT_EQ(to_text<P>(joined), whole) << family.name;
  }
}

TYPED_TEST(Families, StayWithinTheJudgesLimitsAndAreSolvedExactly) {
  using P = TypeParam;
  for (const Family<P>& family : kit<P>().families) {
    for (const InstanceOf<P>& instance : members<P>(family.name, 12, kit<P>().judge_sizes)) {
      EXPECT_EQ(P::beyond_judge(instance), std::nullopt) << family.name;
      EXPECT_TRUE(attains<P>(instance, solve<P>(fast_variant<P>(), instance),
                             solve<P>(variant_named<P>("bitboard"), instance).answer))
          << to_text<P>({&instance, 1});
    }
  }
}

TYPED_TEST(Families, DisguisesHaveOneCanonicalForm) {
  using P = TypeParam;
  Random random(1, 0);  // NOLINT(misc-const-correctness): `disguise` draws from it.
  int changed = 0;
  for (const InstanceOf<P>& instance : members<P>("random", 50)) {
    const InstanceOf<P> disguised = kit<P>().disguise(instance, random);
    changed += disguised == instance ? 0 : 1;
    EXPECT_EQ(P::canonical(disguised), P::canonical(instance));
  }
  EXPECT_GT(changed, 10);
}

// Exhaustive search is out of reach at these sides, so a plain pruned search stands in for it.
TEST(Families, LargeMazesAreSolvedExactly) {
  for (const char* arguments :
       {"side=6 density=0.25", "side=7 density=0.17", "side=8 density=0.12"}) {
    for (const char* family : {"random", "planted"}) {
      for (const maze::Layers& layers : members<Maze>(family, 8, arguments)) {
        EXPECT_TRUE(attains<Maze>(layers, solve<Maze>(fast_variant<Maze>(), layers),
                                  solve_flawed(layers, {})))
            << to_text<Maze>({&layers, 1});
      }
    }
  }
}

TEST(Families, BoardsAreWhatTheirNamesSay) {
  for (const bricks::Board& board : members<Bricks>("greedy-trap", 20)) {
    EXPECT_LT(answer_to<Bricks>(board), play_greedily(board));
  }
  for (bricks::Board board : members<Bricks>("exact", 20)) {
    EXPECT_EQ(answer_to<Bricks>(board), 0);
    --board.shots;
    EXPECT_GT(answer_to<Bricks>(board), 0);
  }
  for (const bricks::Board& board : members<Bricks>("chain", 20, "shots=1")) {
    EXPECT_GE(count_bricks(board) - answer_to<Bricks>(board), 60);
  }
  EXPECT_THAT(answers_to<Bricks>(members<Bricks>("edge", 112)),
              ::testing::IsSupersetOf({0, 1, 179}));
}

TEST(Families, MazesAreWhatTheirNamesSay) {
  using ::testing::Each;
  EXPECT_THAT(answers_to<Maze>(members<Maze>("planted", 20)), Each(::testing::Ge(12)));
  EXPECT_THAT(answers_to<Maze>(members<Maze>("symmetric", 21)), Each(::testing::Ge(12)));
  EXPECT_THAT(answers_to<Maze>(members<Maze>("trap", 10)), Each(::testing::Gt(12)));
  EXPECT_THAT(answers_to<Maze>(members<Maze>("blocked", 4)), Each(kNoSolution));
  for (int axis = 0; const maze::Layers& layers : members<Maze>("backward", 3)) {
    EXPECT_NE(solve_flawed(layers, {.missing_step = 3 + axis++}), answer_to<Maze>(layers));
  }
  for (const maze::Layers& layers : members<Maze>("needle", 5)) {
    int stackings = 0;
    for_each_path(layers, {}, [&](const maze::Stacking&, int) { return ++stackings > 0; });
    EXPECT_EQ(stackings, 2);  // One, and the same upside down.
  }
}

TEST(Families, SizesAndFractionsAreKept) {
  int bricks = 0;
  std::set<int> widths;
  for (const bricks::Board& board :
       members<Bricks>("random", 400, "width=9..11 height=10 fill=25% power=1")) {
    widths.insert(board.width);
    bricks += count_bricks(board);
    EXPECT_EQ(answer_to<Bricks>(board), count_bricks(board) - board.shots);
  }
  EXPECT_THAT(widths, ElementsAre(9, 10, 11));
  EXPECT_NEAR(bricks, 10'000, 400);
}

TEST(AnswerRange, GivesRareAnswers) {
  EXPECT_THAT(answers_to<Maze>(members<Maze>("random", 10, "", "18..20")),
              ::testing::Each(::testing::AnyOf(18, 20)));
  EXPECT_THAT(answers_to<Bricks>(members<Bricks>("random", 3, "", "175")), ::testing::Each(175));
}

TEST(AnswerRange, EndsInAnErrorIfItCannotBeMet) {
  EXPECT_THAT(error_of([] { return members<Maze>("random", 1, "", "13"); }),
              HasSubstr("12, 14, 16"));
  EXPECT_THAT(error_of([] { return members<Bricks>("random", 1, "", "177..999"); }),
              HasSubstr("0 to 176"));
  const Generator<Maze> hopeless({.family = "trap", .answers = "120"}, Seconds(0.05));
  EXPECT_THAT(error_of([&] { return hopeless.make(0); }), HasSubstr("found no instance"));
}

TEST(Parameters, BadOnesAreNamed) {
  const auto refusal = [](const char* arguments) {
    return error_of([&] { return members<Maze>("random", 1, arguments); });
  };
  EXPECT_THAT(refusal("side=9"), HasSubstr("side: expected a whole number from 2 to 8"));
  EXPECT_THAT(refusal("side=5..3"), HasSubstr("ends before it starts"));
  EXPECT_THAT(refusal("density=1.5"), HasSubstr("a fraction from 0 to 1"));
  EXPECT_THAT(refusal("width=3"), HasSubstr("it takes: density, side"));
}

}  // namespace
}  // namespace puzzlebench::testing
