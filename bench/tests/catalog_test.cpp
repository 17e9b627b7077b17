#include "puzzlebench/bench/catalog.hpp"

#include <cstdlib>
#include <filesystem>

#include "puzzlebench/bench/commands/command_line.hpp"
#include "puzzlebench/bench/terminal/folder.hpp"
#include "puzzlebench/bench/terminal/lists.hpp"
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

// The whole suite is too slow for the sanitizers, so this kit has no test plan and one mutant.
TEST(Commands, WriteAndInspectTheSuiteOfASmallKit) {
  const Kit<Bricks>& whole = kit<Bricks>();
  const Adapter<Bricks> puzzle({{.parameters = whole.parameters,
                                 .families = whole.families,
                                 .mistakes = whole.mistakes.first(1),
                                 .judge_sizes = whole.judge_sizes}});
  const auto output_of = [&](const Words& words) {
    ::testing::internal::CaptureStdout();
    EXPECT_EQ(run_command_line(Words{"puzzlebench"} + words, {&puzzle}), Status::done);
    return ::testing::internal::GetCapturedStdout();
  };
  std::string folder = std::filesystem::temp_directory_path() / "suite-XXXXXX";
  ASSERT_NE(::mkdtemp(folder.data()), nullptr);
  EXPECT_THAT(output_of({"suite", "bricks", "--threads", "2", "-o", folder}),
              HasSubstr("Wrote 3 tests"));
  EXPECT_THAT(output_of(Words{"inspect", "bricks", "--strict", "--seconds", "600"} +
                        files_in(folder, {".in"})),
              HasSubstr("Mutants missed: 0 of 1"));
  std::filesystem::remove_all(folder);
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
