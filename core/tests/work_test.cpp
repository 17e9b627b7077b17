// Pins each variant's serial work. A change to a search shows here, and must be meant.

#include <map>

#include "fixed_instances.hpp"
#include "puzzlebench/core/simd/target.hpp"
#include "support.hpp"

namespace puzzlebench::testing {
namespace {

using Counts = std::map<std::string_view, std::uint64_t>;

/// The order of `fast`'s nodes, and so its count, depends on the width of a vector.
struct ByWidth {
  std::uint64_t one_lane, bits128, bits256, bits512;
};

template <Puzzle P>
void expect_work(const std::vector<InstanceOf<P>>& instances, const Counts& pinned, ByWidth fast) {
  Counts counts;
  for (const Variant<P>& variant : P::variants()) {
    for (const auto& outcome : solve_all<P>(variant, instances, Workers())) {
      counts[variant.name] += outcome.work;
    }
  }
  const std::uint64_t work = counts.extract("fast").mapped();
  EXPECT_EQ(counts, pinned);
  switch (active_target()) {
    case Target::avx512: EXPECT_EQ(work, fast.bits512); break;
    case Target::avx2: EXPECT_EQ(work, fast.bits256); break;
    // Highway emulates 128 bits where it trusts the compiler to.
    case Target::portable: EXPECT_THAT(work, ::testing::AnyOf(fast.one_lane, fast.bits128)); break;
    default: EXPECT_EQ(work, fast.bits128);
  }
}

TEST(Work, Bricks) {
  std::vector<bricks::Board> boards = small_set<Bricks>(20);
  boards.push_back(full_board(1, 4, 12, 15));
  expect_work<Bricks>(boards, {{"reference", 29868}, {"pruned", 26813}, {"bitboard", 29868}},
                      {226, 226, 226, 226});
}

TEST(Work, Maze) {
  std::vector<maze::Layers> mazes = small_set<Maze>(40);
  for (const unsigned seed : {1, 2, 3, 4}) mazes.push_back(sparse_maze(seed, 5));
  expect_work<Maze>(mazes,
                    {{"reference", 191047},
                     {"lexicographic", 191047},
                     {"exhaustive", 1091551},
                     {"bitboard", 182988}},
                    {3332, 3334, 3334, 3334});
}

TEST(Work, ExhaustiveMazeSearchDoesTheSameOnAnyThreads) {
  const std::vector<maze::Layers> open{parse_one<Maze>(std::string(125, '1'))};
  const auto work = [&](const Workers& workers) {
    return solve_all<Maze>(exhaustive_variant<Maze>(), open, workers, {Schedule::search})[0].work;
  };
  const std::uint64_t alone = work(Workers());
  EXPECT_EQ(alone, 120 * 1024 * (1 + 125));
  EXPECT_EQ(work(Workers(5)), alone);
}

}  // namespace
}  // namespace puzzlebench::testing
