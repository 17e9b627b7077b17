// Every variant, and every pruning rule of `fast`, against exhaustive search.

#include "arbitrary.hpp"
#include "puzzlebench/core/bricks/variants/fast/ideas.hpp"
#include "puzzlebench/core/maze/variants/fast/ideas.hpp"
#include "support.hpp"

namespace puzzlebench::testing {
namespace {

/// Asks for many tasks, as a large machine would, and runs them last to first.
class Backwards final : public TaskRunner {
 public:
  [[nodiscard]] std::size_t wanted_tasks() const override { return 300; }
  [[nodiscard]] bool has_idle_worker() const override { return true; }
  void run(std::size_t count, Task task) override {
    while (count > 0) task(--count);
  }
};

template <Puzzle P>
int exhaustive_answer(const InstanceOf<P>& instance) {
  return solve<P>(exhaustive_variant<P>(), instance).answer;
}

/// Checks the ideas all together, each alone, and each left out.
template <Puzzle P, class Ideas>
void check_ideas(const InstanceOf<P>& instance, int answer, const auto& switches, Ideas all = {}) {
  Ideas none = all;
  for (const auto& idea : switches) none.*idea.value = false;
  const auto check = [&](Ideas ideas) {
    TaskRunner serial;
    Search<typename P::Solution> search(P::lower_bound(instance), serial, Detail::solution, kNever);
    solve_with(ideas, instance, search);
    RC_ASSERT(attains<P>(instance, search.outcome(), answer));
  };
  check(all);
  for (const auto& [name, idea] : switches) {
    RC_LOG() << "with and without " << name << '\n';
    for (Ideas ideas : {none, all}) {
      ideas.*idea = !(ideas.*idea);
      check(ideas);
    }
  }
}

template <class P>
class Exactness : public ::testing::Test {};
TYPED_TEST_SUITE(Exactness, Puzzles, PuzzleName);

TYPED_TEST(Exactness, EveryVariantAttainsTheExhaustiveAnswer) {
  expect_property([] {
    using P = TypeParam;
    const InstanceOf<P> instance = any_instance<P>();
    const int answer = exhaustive_answer<P>(instance);
    for (const Variant<P>& variant : P::variants()) {
      RC_LOG() << variant.name << '\n';
      Backwards split;
      RC_ASSERT(attains<P>(instance, solve<P>(variant, instance), answer));
      RC_ASSERT(
          attains<P>(instance, solve_on<P>(split, variant, instance, Detail::solution), answer));
    }
  });
}

TYPED_TEST(Exactness, TheCanonicalFormKeepsTheAnswer) {
  expect_property([] {
    using P = TypeParam;
    const InstanceOf<P> instance = any_instance<P>();
    RC_ASSERT(answer_to<P>(P::canonical(instance)) == answer_to<P>(instance));
    RC_ASSERT(P::canonical(P::canonical(instance)) == P::canonical(instance));
  });
}

RC_GTEST_PROP(BricksIdeas, EachIsExact, ()) {
  const bricks::Board board = any_board(20'000);
  const int answer = solve<Bricks>(variant_named<Bricks>("bitboard"), board).answer;
  check_ideas<Bricks, bricks::Ideas>(board, answer, bricks::kIdeas);
  // Small boards reach the ideas for long searches only if those start at once.
  check_ideas<Bricks>(board, answer, bricks::kIdeas,
                      bricks::Ideas{.steps_between_checks = 1, .checks_in_short_search = 0});
}

RC_GTEST_PROP(BricksIdeas, BoardsThatShareVectorsKeepTheirOwnAnswers, ()) {
  const std::vector<bricks::Board> boards = any_instances<Bricks>(20);
  const auto outcomes =
      solve_all<Bricks>(fast_variant<Bricks>(), boards, Workers(), {.detail = Detail::solution});
  for (std::size_t at = 0; at < boards.size(); ++at) {
    RC_ASSERT(attains<Bricks>(boards[at], outcomes[at],
                              solve<Bricks>(variant_named<Bricks>("bitboard"), boards[at]).answer));
  }
}

RC_GTEST_PROP(MazeIdeas, EachIsExact, ()) {
  const maze::Layers layers = any_maze(5);
  check_ideas<Maze, maze::Ideas>(
      layers, solve<Maze>(variant_named<Maze>("bitboard"), layers).answer, maze::kIdeas);
}

}  // namespace
}  // namespace puzzlebench::testing
