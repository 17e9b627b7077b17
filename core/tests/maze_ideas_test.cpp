// The ideas of the maze's `fast`, on mazes that need them.

#include "arbitrary.hpp"
#include "puzzlebench/core/maze/variants/fast/runs.hpp"
#include "puzzlebench/core/maze/variants/fast/shadow.hpp"
#include "support.hpp"

namespace puzzlebench::maze {
namespace {

using testing::any_cells;
using testing::any_int;
using testing::attains;

/// Runs tasks last to first, and gives up after some work.
class Impatient final : public TaskRunner {
 public:
  explicit Impatient(std::uint64_t patience = ~std::uint64_t{0}) : patience_(patience) {}

  [[nodiscard]] bool cancelled() const override { return work_ > patience_; }
  void count_work(std::uint64_t work) override { work_ += work; }
  void run(std::size_t count, Task task) override {
    while (count > 0) task(--count);
  }

 private:
  std::uint64_t patience_;
  std::uint64_t work_ = 0;
};

Outcome<Stacking> solve_by(Ideas ideas, const Layers& layers, Impatient runner = Impatient()) {
  Search<Stacking> search(direct_length(layers.side), runner, Detail::solution, kNever);
  solve_with(ideas, layers, search);
  return search.outcome();
}

int plain_answer(const Layers& layers) {
  return solve<Maze>(variant_in<Maze>(Role::second_opinion), layers).answer;
}

/// Opens up to `cells` random cells, each unless it gives a path with fewer than `steps_back`.
Layers awkward_maze(std::mt19937& random, int side, int cells, int steps_back) {
  const auto any = [&] { return static_cast<int>(random() % side); };
  Layers layers{.side = side};
  for (int edit = 0; edit < cells; ++edit) {
    Layers next = layers;
    const int row = any();
    const int column = any();
    next.open[any()] |= cell(row, column);
    const int answer = answer_to<Maze>(next);
    if (answer == kNoSolution || answer >= direct_length(side) + 2 * steps_back) layers = next;
  }
  return layers;
}

Layers any_awkward_maze(int side) {
  std::mt19937 random = any_cells();
  const int cells = side * side * side * any_int(4, 20) / 10;
  const Layers layers = awkward_maze(random, side, cells, any_int(1, 4));
  RC_LOG() << to_text<Maze>({&layers, 1});
  return layers;
}

/// Mostly sides at which the plain search takes a millisecond.
int any_small_side() { return any_int(0, 7) == 0 ? 5 : any_int(3, 4); }

Ideas ideas_among(unsigned chosen) {
  Ideas ideas;
  for (const auto& idea : kIdeas) {
    ideas.*idea.value = chosen % 2 == 1;
    chosen /= 2;
  }
  return ideas;
}

/// A cube with one winding path, whose layers are in order. Empty if the walk traps itself.
Layers corridor(std::mt19937& random, int side) {
  Layers cube{.open = {cell(0, 0)}, .side = side};
  Cell at{0, 0, 0};
  for (int tries = 0; tries < 40 * side; ++tries) {
    const Cell next = at + kSteps[random() % 4 == 0 ? 3 + random() % 3 : random() % 3];
    const auto touches = [&](Cell step) { return is_open(cube, next + step); };
    if (!is_inside(next, side) || is_open(cube, next)) continue;
    if (std::ranges::count_if(kSteps, touches) > 1) continue;
    at = next;
    cube.open[at.level] |= cell(at.row, at.column);
    if (at == Cell{side - 1, side - 1, side - 1}) return cube;
  }
  return {.side = side};
}

Layers any_corridor(int side) {
  std::mt19937 random = any_cells();
  Layers layers{.side = side};
  while (layers.open[0] == 0) layers = corridor(random, side);
  std::ranges::shuffle(std::span(layers.open).first(side), random);
  for (Layer& layer : layers.open) layer = turned(layer, side, static_cast<int>(random() % kTurns));
  RC_LOG() << to_text<Maze>({&layers, 1});
  return layers;
}

/// Dense, with walls along the middle rows and columns, in which the first `gaps` layers have a
/// gap. The far corner lies behind two walls.
Layers quartered_maze(int gaps) {
  constexpr Layer kWalls = 0x1818'18FF'FF18'1818;
  Layers layers{.side = kMaxSide};
  for (int layer = 0; layer < kMaxSide; ++layer) {
    layers.open[layer] = ~(kWalls | cell(1, layer)) | (layer < gaps ? cell(3, 0) | cell(4, 0) : 0);
  }
  return layers;
}

RC_GTEST_PROP(MazeIdeas, AnyChoiceOfThemIsExactWherePathsMustStepBack, ()) {
  const Layers layers = any_awkward_maze(any_small_side());
  const int answer = plain_answer(layers);
  RC_ASSERT(attains<Maze>(layers, solve_by({}, layers), answer));
  RC_ASSERT(attains<Maze>(layers, solve_by({.runs = false, .defer = false}, layers), answer));
  for (int round = 0; round < 6; ++round) {
    const Ideas ideas = ideas_among(any_int(0, (1 << kIdeas.size()) - 1));
    RC_ASSERT(attains<Maze>(layers, solve_by(ideas, layers), answer));
  }
}

// Exhaustive search is out of reach here, so the comparison is with `reach` alone.
RC_GTEST_PROP(MazeIdeas, AreExactOnWindingPathsOfEverySide, ()) {
  const Layers layers = any_corridor(any_int(3, kMaxSide));
  Ideas plain = ideas_among(0);
  plain.reach = true;
  const int answer = solve_by(plain, layers).answer;
  RC_ASSERT(answer != kNoSolution);
  RC_ASSERT(attains<Maze>(layers, solve_by({}, layers), answer));
  RC_ASSERT(attains<Maze>(layers, solve_by({.runs = false, .defer = false}, layers), answer));
}

TEST(MazeIdeas, AreExactInWideWords) {
  for (const int steps_back : {1, 2, 3}) {
    std::mt19937 random(steps_back);
    const Layers layers = awkward_maze(random, 6, 100, steps_back);
    const int answer = plain_answer(layers);
    for (const Ideas ideas : {Ideas{}, {.defer = false}, {.runs = false, .defer = false}}) {
      EXPECT_TRUE(attains<Maze>(layers, solve_by(ideas, layers), answer)) << steps_back;
    }
  }
}

template <class Word>
Outcome<Stacking> solve_by_runs(const Kernels<Word>& kernels, const Layers& layers,
                                int steps_back) {
  TaskRunner serial;
  // The runs stop early if they meet the lower bound. The caller has ruled out fewer steps back.
  const int bound = any_int(0, 1) == 0 ? 0 : direct_length(layers.side) + 2 * steps_back;
  Search<Stacking> search(bound, serial, Detail::solution, kNever);
  const Problem<Word> problem{Plates<Word>(layers), {}, kernels, search};
  // The table is filled in two steps, as the second must build on the first.
  Runs<Word> runs(problem, steps_back);
  const int longest = std::min(steps_back + 1, layers.side);
  if (longest > 1) runs.offer_shortest(longest - 1);
  if (!search.stopped()) runs.offer_shortest(longest);
  return search.outcome();
}

// In a whole search, the halves would find most paths that the runs missed.
RC_GTEST_PROP(MazeIdeas, RunsAloneFindEveryPathWithFewStepsBack, ()) {
  const Layers layers =
      any_int(0, 1) == 0 ? any_awkward_maze(any_small_side()) : any_corridor(any_int(4, 7));
  const int answer = solve_by({.direct = false, .runs = false}, layers).answer;
  for (int steps_back = 0; steps_back < kLongestRun; ++steps_back) {
    const bool is_short = answer <= direct_length(layers.side) + 2 * steps_back;
    const auto outcome = layers.side <= Grid<Narrow>::kLargestSide
                             ? solve_by_runs(active_kernels().narrow, layers, steps_back)
                             : solve_by_runs(active_kernels().wide, layers, steps_back);
    RC_ASSERT(attains<Maze>(layers, outcome, is_short ? answer : kNoSolution));
    if (is_short) break;
  }
}

RC_GTEST_PROP(MazeIdeas, ASweepProvesEveryDirectPathAndBoundsTheRest, ()) {
  std::vector<Layers> mazes(any_int(1, 40));
  for (Layers& layers : mazes) layers = testing::any_maze(5);
  mazes.push_back(any_awkward_maze(any_small_side()));
  mazes.push_back(any_corridor(any_int(6, kMaxSide)));
  if (any_int(0, 1) == 0) std::ranges::stable_sort(mazes, {}, &Layers::side);
  std::vector<Outcome<Stacking>> outcomes(mazes.size());
  sweep_with({}, mazes, outcomes, Detail::answer);
  for (std::size_t at = 0; at < mazes.size(); ++at) {
    const int answer = solve_by({.direct = false, .runs = false}, mazes[at]).answer;
    RC_ASSERT(outcomes[at].proven || answer != direct_length(mazes[at].side));
    RC_ASSERT(!outcomes[at].proven || outcomes[at].answer == answer);
    RC_ASSERT(answer == kNoSolution || outcomes[at].lower_bound <= answer);
  }
}

TEST(MazeIdeas, ASweepProvesStepsBackInDenseMazes) {
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): the test must repeat.
  for (const auto& [side, count] : {std::pair{4, 24}, {6, 6}, {7, 3}}) {
    SCOPED_TRACE(side);
    std::vector<Layers> mazes(count);
    for (Layers& layers : mazes) layers = awkward_maze(random, side, 3 * side * side * side, 1);
    std::vector<Outcome<Stacking>> outcomes(mazes.size());
    sweep_with({}, mazes, outcomes, Detail::answer);
    EXPECT_GT(std::ranges::count(outcomes, true, &Outcome<Stacking>::proven), 0);
    for (std::size_t at = 0; at < mazes.size(); ++at) {
      if (!outcomes[at].proven) continue;
      EXPECT_EQ(outcomes[at].answer, solve_by({.runs = false}, mazes[at]).answer) << at;
      // The plain search is too slow at the larger sides.
      EXPECT_TRUE(side > 4 || outcomes[at].answer == plain_answer(mazes[at])) << at;
    }
  }
}

RC_GTEST_PROP(MazeIdeas, ASearchThatIsCutShortBracketsTheAnswer, ()) {
  const Layers layers = any_awkward_maze(any_small_side());
  const int answer = answer_to<Maze>(layers);
  const Ideas ideas{.defer = any_int(0, 1) == 0};
  const auto cut = solve_by(ideas, layers, Impatient(1U << any_int(4, 11)));
  RC_ASSERT(!cut.proven || cut.answer == answer);
  RC_ASSERT(answer == kNoSolution || cut.lower_bound <= answer);
  RC_ASSERT(cut.answer == kNoSolution || Maze::replay(layers, cut.solution) == cut.answer);
}

TEST(MazeIdeas, ALargeSearchStopsSoonAndKeepsItsBound) {
  for (const std::uint64_t patience : {20'000, 300'000}) {
    const auto cut = solve_by({.shadow = false}, quartered_maze(1), Impatient(patience));
    EXPECT_FALSE(cut.proven);
    EXPECT_LT(cut.work, patience + 100'000);
    EXPECT_GE(cut.lower_bound, direct_length(kMaxSide) + 2);
  }
}

TEST(MazeIdeas, TheEnvelopeRefutesAWalledMazeAtOnce) {
  const auto outcome = solve_by({}, quartered_maze(0));
  EXPECT_TRUE(attains<Maze>(quartered_maze(0), outcome, kNoSolution));
  EXPECT_LT(outcome.work, 3000);
}

TEST(MazeIdeas, TheShadowRefutesWallsWithTooFewGaps) {
  const auto outcome = solve_by({}, quartered_maze(1));
  EXPECT_TRUE(attains<Maze>(quartered_maze(1), outcome, kNoSolution));
  EXPECT_LT(outcome.work, 3'000'000);
}

RC_GTEST_PROP(MazeIdeas, EveryPathHasAShadow, ()) {
  // A corridor has no step to spare.
  RC_ASSERT(Shadow<Wide>(Plates<Wide>(any_corridor(any_int(6, kMaxSide)))).has_walk());
  const Layers layers = any_int(0, 1) == 0 ? testing::any_maze(5) : any_corridor(any_int(3, 5));
  RC_ASSERT(Shadow<Narrow>(Plates<Narrow>(layers)).has_walk() ||
            plain_answer(layers) == kNoSolution);
}

// A switch that changed nothing would leave its rule untested.
TEST(MazeIdeas, EachChangesTheWork) {
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): the test must repeat.
  std::vector<Layers> mazes(12);
  for (Layers& layers : mazes) layers = awkward_maze(random, 5, 200, 2);
  mazes.push_back({.open = {1, all_cells(3), 1}, .side = 3});
  // A maze for the shadow: a path would need the first layer in two turns at once.
  mazes.push_back(
      {.open = {cell(0, 0) | cell(0, 1) | cell(0, 2), cell(0, 0), cell(0, 0)}, .side = 3});
  const auto changes_work = [&](Ideas ideas, bool Ideas::* idea) {
    Ideas other = ideas;
    other.*idea = !(ideas.*idea);
    return std::ranges::any_of(mazes, [&](const Layers& layers) {
      return solve_by(ideas, layers).work != solve_by(other, layers).work;
    });
  };
  for (const auto& [name, idea] : kIdeas) {
    if (idea == &Ideas::sweep) continue;
    EXPECT_TRUE(changes_work({}, idea) || changes_work({.runs = false, .defer = false}, idea))
        << name;
  }
}

}  // namespace
}  // namespace puzzlebench::maze
