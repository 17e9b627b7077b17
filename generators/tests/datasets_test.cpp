#include "puzzlebench/generators/datasets/datasets.hpp"

#include "puzzlebench/core/tests/support.hpp"
#include "puzzlebench/generators/datasets/census.hpp"
#include "puzzlebench/generators/datasets/strict.hpp"

namespace puzzlebench::testing {
namespace {

std::string recipe_refusal(const std::string& text) {
  return error_of([&] { return parse_recipes(text, "r"); });
}

std::string refusal_of_fields(const std::string& fields) {
  return recipe_refusal(R"({"format": 1, "datasets": [{"puzzle": "maze", "count": 1, )" + fields +
                        "}]}");
}

/// These families search for every cell that they open, which is slow in a build with assertions
/// or sanitizers. There the Golden tests run them, and a release build checks their data sets.
bool is_left_to_release_builds([[maybe_unused]] const Recipe& recipe) {
#ifdef NDEBUG
  return false;
#else
  return recipe.request.family == "trap" || recipe.request.family == "blocked";
#endif
}

TEST(Datasets, EachHasItsChecksumAndItsCount) {
  const Workers workers = Workers::of(usable_cores());
  for (const Recipe& recipe : built_in_recipes()) {
    if (is_left_to_release_builds(recipe)) continue;
    const std::size_t count = with_puzzle(recipe.puzzle, [&]<Puzzle P>(P) {
      return built_in_dataset<P>(recipe.name, workers).instances.size();
    });
    EXPECT_EQ(count, recipe.count) << recipe.name;
    EXPECT_THAT(recipe.about, Not(IsEmpty())) << recipe.name;
  }
}

// These instances were mined to be slow. So `bitboard` checks all that are within the judge's
// limits, and the slower `reference` only the first of each data set, which is its record.
TEST(Datasets, PlainVariantsConfirmTheMinedOnes) {
  for (const Recipe& recipe : built_in_recipes()) {
    if (recipe.mined.empty()) continue;
    const bool agree = with_puzzle(recipe.puzzle, [&]<Puzzle P>(P) {
      auto instances = built_in_dataset<P>(recipe.name, Workers()).instances;
      std::erase_if(instances, [](const auto& one) { return P::beyond_judge(one).has_value(); });
      const auto confirms = [](std::string_view variant, std::span<const InstanceOf<P>> some) {
        return answers_to<P>(some, variant_named<P>(variant)) == answers_to<P>(some);
      };
      return instances.empty() ||
             (confirms("bitboard", instances) && confirms("reference", {instances.data(), 1}));
    });
    EXPECT_TRUE(agree) << recipe.name;
  }
}

TEST(Checksum, IsSha256) {
  EXPECT_EQ(sha256("abc"), "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
}

TEST(Recipes, BadOnesSayWhereAndWhy) {
  EXPECT_THAT(recipe_refusal("{\n\"format\" 1}"), HasSubstr("r:2:10: not valid JSON"));
  EXPECT_THAT(recipe_refusal(R"({"format": 2})"), HasSubstr("format 2 is newer"));
  EXPECT_THAT(recipe_refusal(std::string(1000, '[')), HasSubstr("limit of 16 levels"));
  EXPECT_THAT(refusal_of_fields(R"("seed": 1)"), HasSubstr("datasets[0]: 'name' is missing"));
  EXPECT_THAT(refusal_of_fields(R"("name": "../a")"), HasSubstr("datasets[0].name: expected"));
  EXPECT_THAT(refusal_of_fields(R"("name": "a", "count": 2)"), HasSubstr("'count' appears twice"));
  EXPECT_THAT(refusal_of_fields(R"("name": "a", "sied": 4)"), HasSubstr("no parameter 'sied'"));
  EXPECT_THAT(refusal_of_fields(R"("name": "a", "seed": -1)"), HasSubstr("seed: expected a whole"));
}

TEST(Recipes, TheBuiltInOnesPassTheCheck) {
  const std::string_view text = find_named(carried_files(), "recipes.json", "file").text;
  EXPECT_EQ(parse_recipes(text, "recipes.json").size(), built_in_recipes().size());
}

TEST(Recipes, ACallersCheckDecidesWhichPuzzlesThereAre) {
  const std::string text =
      R"({"format": 1, "datasets": [{"name": "a", "puzzle": "queens", "count": 1}]})";
  EXPECT_THAT(recipe_refusal(text), HasSubstr("queens"));
  EXPECT_EQ(parse_recipes(text, "r", [](const Recipe&) {}).at(0).puzzle, "queens");
  EXPECT_THAT(error_of([&] {
                return parse_recipes(text, "r", [](const Recipe&) { throw Error("too many"); });
              }),
              HasSubstr("datasets[0]: too many"));
}

template <Puzzle P>
std::string departure(std::string_view text) {
  const auto instances = parse<P>(text);
  return first_departure<P>(text, instances, instances.size()).value_or("none");
}

TEST(Strict, NamesTheFirstDeparture) {
  EXPECT_EQ(departure<Bricks>("1\n1 2 2\n0 0\n1 1\n"), "none");
  EXPECT_EQ(departure<Bricks>("1\n1 2 2\n0 0\n1 1"),
            "4:4: expected the end of the line (LF), found the end of the file");
  EXPECT_THAT(departure<Bricks>("1\r\n1 2 2\n0 0\n1 1\n"), HasSubstr("carriage return"));
  EXPECT_EQ(departure<Bricks>("1\n5 2 2\n0  0\n1 1\n"), "2:1: N is 5, and the judge allows 1..4");
  EXPECT_THAT(departure<Maze>(to_text<Maze>(std::vector<maze::Layers>(2))),
              HasSubstr("2 instances"));
}

TEST(Census, FindsDuplicatesUpToSymmetry) {
  Census<Bricks> census;
  for (const auto& board : parse<Bricks>("1 2 1\n1 2\n1 2 1\n1 1\n1 2 1\n2 1\n2 2 1\n2 1\n")) {
    census.add(board, solve<Bricks>(variant_named<Bricks>("reference"), board));
  }
  const auto [count, first, original] = census.repeats();
  EXPECT_THAT((std::array{count, first, original}), ElementsAre(1, 2, 0));
  EXPECT_EQ(census.answers, (std::map<int, std::uint64_t>{{0, 3}, {1, 1}}));
  EXPECT_EQ(census.work_percentile(50), 2);
  EXPECT_EQ(census.work_percentile(100), 6);
}

}  // namespace
}  // namespace puzzlebench::testing
