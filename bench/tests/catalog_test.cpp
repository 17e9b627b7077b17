#include "puzzlebench/bench/catalog.hpp"

#include "puzzlebench/core/tests/support.hpp"

namespace puzzlebench::testing {
namespace {

using ::testing::HasSubstr;

std::optional<bricks::Board> one_row(Draft<Bricks>& draft) {
  bricks::Board board{.width = draft.draw(1)};
  std::fill_n(board.cells[0].begin(), board.width, 1);
  return board;
}

std::string refusal_of(const Variant<Bricks>& variant) {
  return error_of([&] { Catalog().add<Bricks>(variant); });
}

TEST(Catalog, RefusesAVariantThatCouldNotBeNamedOrRun) {
  const auto solve = fast_variant<Bricks>().solve;
  EXPECT_THAT(refusal_of({"a/b", "", "", solve}), HasSubstr("without a slash"));
  EXPECT_THAT(refusal_of({"fast", "", "", solve}), HasSubstr("a name of its own"));
  EXPECT_THAT(refusal_of({"", "", "", solve}), HasSubstr("a name of its own"));
  EXPECT_THAT(refusal_of({"mine"}), HasSubstr("needs a solver"));
}

TEST(Catalog, RefusesAPuzzleTwiceAndAFamilyWithAnUnknownParameter) {
  Catalog catalog;
  EXPECT_THAT(error_of([&] { catalog.add_puzzle<Maze>(); }), HasSubstr("a name of its own"));
  EXPECT_THAT(error_of([&] { catalog.add_family<Bricks>({"row", "", "depth=3", one_row}); }),
              HasSubstr("unknown parameter 'depth'"));
  EXPECT_EQ(catalog.puzzles().front()->families().size(), kit<Bricks>().families.size());
}

TEST(Catalog, GeneratesFromAnAddedFamilyAndLeavesItsCopiesAlone) {
  const Catalog before;
  Catalog after = before;
  after.add_family<Bricks>({"row", "one row of plain bricks", "width=3", one_row});
  const AnyPuzzle& bricks = find_puzzle(after.puzzles(), "bricks");
  const Instances made = bricks.generator({"row", {{"width", "4"}}}, kUnlimited)->make(0, 1, {});
  EXPECT_EQ(bricks.to_text(made), "1\n1 4 1\n1 1 1 1\n");
  EXPECT_EQ(bricks.answers(made), std::vector{3});
  EXPECT_EQ(find_puzzle(before.puzzles(), "bricks").families().size() + 1,
            bricks.families().size());
}

TEST(Shrinker, OutlivesTheTemporariesThatItIsBuiltFrom) {
  const auto at_least = [](std::size_t cases) {
    return [wanted = std::vector<int>(cases)](const auto& file) {
      return file.size() >= wanted.size();
    };
  };
  Shrinker<Bricks> shrinker(at_least(2), at_least(0));
  EXPECT_EQ(shrinker.shrink(std::vector<bricks::Board>(5)).size(), 2);
}

}  // namespace
}  // namespace puzzlebench::testing
