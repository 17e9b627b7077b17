#include "puzzlebench/core/tests/support.hpp"
#include "puzzlebench/generators/mining/miner.hpp"

namespace puzzlebench::testing {
namespace {

template <class P>
class Mining : public ::testing::Test {
 protected:
  static auto mine(Goal goal, std::uint64_t steps, const Workers& workers, Shard shard = {}) {
    const Generator<P> start(
        {.arguments = split_arguments(std::same_as<P, Maze> ? "side=4" : "shots=3")});
    Miner<P> miner(start, fast_variant<P>(), goal, 5, shard, 3);
    while (miner.steps() < steps) {
      miner.run_round(steps - miner.steps(), workers, [] { return false; });
    }
    EXPECT_EQ(miner.steps(), steps);
    return miner.best();
  }
};
TYPED_TEST_SUITE(Mining, Puzzles, PuzzleName);

TYPED_TEST(Mining, ImprovesOnItsStartAndReportsTrueScores) {
  using P = TypeParam;
  for (const auto& [name, goal] : kGoals) {
    const auto finds = this->mine(goal, 20'000, Workers());
    EXPECT_GT(finds.begin()->first, this->mine(goal, 64, Workers()).begin()->first) << name;
    EXPECT_EQ(finds.size(), 3);
    for (const auto& [score, instance] : finds) {
      const OutcomeOf<P> outcome = solve<P>(fast_variant<P>(), instance);
      EXPECT_EQ(score, goal == Goal::work ? outcome.work : outcome.answer);
    }
  }
}

TYPED_TEST(Mining, DependsOnTheShardAndNotOnTheThreads) {
  const auto alone = this->mine(Goal::answer, 5001, Workers());
  EXPECT_TRUE(this->mine(Goal::answer, 5001, Workers(5)) == alone);
  EXPECT_FALSE(this->mine(Goal::answer, 5001, Workers(), {2, 2}) == alone);
}

}  // namespace
}  // namespace puzzlebench::testing
