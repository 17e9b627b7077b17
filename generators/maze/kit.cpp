#include <fmt/format.h>

#include <array>
#include <bit>

#include "puzzlebench/generators/maze/parts.hpp"

namespace puzzlebench {

using namespace maze;

namespace {

constexpr std::array<Parameter, 2> kParameters{{
    {"side", "n, the side of the cube", Unit::count, {kLeastSide, kMaxSide}},
    {"density", "the fraction of cells that are open", Unit::share, {0, kWhole}},
}};

// A file holds one maze, so most tests are mazes with few solutions, each of which catches many
// mutants at once.
constexpr std::array<SuitePart, 20> kSuite{{
    {"edge cases", 10, "edge", ""},
    {"a single path of 12", 1, "planted", "density=0", "12"},
    {"one order and one set of turns work", 8, "needle", ""},
    {"only the first or the last order works", 1, "planted", "density=0", "", "end-orders-skipped"},
    {"the path goes back along each axis", 4, "backward", ""},
    {"layers that are their own mirror images", 3, "symmetric", "", "", "mirror-saves-turns"},
    {"layers that a half turn leaves unchanged", 3, "symmetric", "", "", "half-turn-saves-all"},
    {"layers that mirror each other", 3, "symmetric", "", "", "mirror-images-merged"},
    {"dense, with no path", 4, "blocked", ""},
    {"a path of 14 comes before one of 12", 3, "random", "density=0.3..0.4", "12", "stops-at-14"},
    {"nearly every cell is reached", 2, "random", "density=0.9..1", "", "small-queue"},
    {"an answer of 14", 1, "random", "density=0.35", "14", "first-exit-only"},
    {"an answer of 16", 1, "random", "density=0.35", "16", "first-entrance-only"},
    {"an answer of 18", 1, "random", "density=0.3", "18", "first-exit-only"},
    {"an answer of 20", 1, "random", "density=0.3", "20", "first-entrance-only"},
    {"an answer of 22", 1, "random", "density=0.3", "22"},
    {"an answer of 24 to 30", 1, "random", "density=0.3", "24..30"},
    {"the longest answers known", 4, "", "maze-record"},
    {"dense, with no path of 12", 2, "trap", ""},
    {"slow: the most work known for plain search", 2, "", "maze-slowest"},
}};

/// A single direct path, in the stacking as it is given. A search that stops early ends at once,
/// and any other finds next to nothing to explore.
Layers trivial() {
  const Layer shaft = cell(2, 2);
  return {.open = {cell(0, 0) | cell(0, 1) | cell(1, 1) | cell(1, 2) | shaft, shaft, shaft, shaft,
                   shaft | cell(2, 3) | cell(3, 3) | cell(3, 4) | cell(4, 4)}};
}

std::string rules_out(const Settings& settings, Range answers) {
  if (answers.contains(kNoSolution)) return {};
  for (int side = settings[kSide].least; side <= settings[kSide].greatest; ++side) {
    for (int moves = direct_length(side); moves < side * side * side; moves += 2) {
      if (answers.contains(moves)) return {};
    }
  }
  const int side = settings[kSide].least;
  return fmt::format("a path in a cube of side {} has {}, {}, {}... moves, and fewer than {}", side,
                     direct_length(side), direct_length(side) + 2, direct_length(side) + 4,
                     side * side * side);
}

/// An ordinary program runs a BFS for each stacking with an open entrance and exit, and a BFS goes
/// further in a denser maze.
double effort(const Layers& layers) {
  double open = 1;
  double open_corners = 1;
  for (const Layer layer : layers.open) {
    open += std::popcount(layer);
    open_corners += std::popcount(layer & corners_of(layers.side));
  }
  return open * open * open_corners;
}

}  // namespace

template <>
const Kit<Maze>& kit<Maze>() {
  static const Kit<Maze> kit{
      .parameters = kParameters,
      .families = families(),
      .mistakes = mistakes(),
      .suite = kSuite,
      .judge_sizes = "side=5",
      .rules_out = rules_out,
      .mutate = mutate,
      .disguise = disguise,
      .simpler = simpler,
      .trivial = trivial(),
      .probes = probes(),
      .tested_families = 8,  // The bytes of a suite depend on it.
      .effort = effort,
  };
  return kit;
}

}  // namespace puzzlebench
