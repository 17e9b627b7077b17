#include "puzzlebench/core/maze/maze.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "puzzlebench/core/maze/rules.hpp"
#include "puzzlebench/core/maze/variants/variants.hpp"

namespace puzzlebench {

using namespace maze;

namespace {

/// Each layer in its least turn, and the layers sorted.
Layers sorted_by_least_turn(Layers layers) {
  for (Layer& least : layers.open) {
    Layer layer = least;
    for (int turn = 1; turn < kTurns; ++turn) {
      layer = turned(layer, layers.side);
      least = std::min(least, layer);
    }
  }
  std::ranges::stable_sort(std::span(layers.open).first(layers.side));
  return layers;
}

}  // namespace

std::span<const Variant<Maze>> Maze::variants() {
  static constexpr std::array<Variant<Maze>, 5> kTable{{
      {"reference", "orders by recursion, turns in place, a queue BFS; stops at 3(n-1)",
       "stackings + cells", solve_reference, nullptr, Role::baseline, kTakesSplitDepth},
      {"lexicographic", "reference, with orders from next_permutation", "stackings + cells",
       solve_lexicographic, nullptr, Role::none, kTakesSplitDepth},
      {"exhaustive", "reference without the early stop: the same work on any thread count",
       "stackings + cells", solve_exhaustive, nullptr, Role::none, kTakesSplitDepth},
      {"bitboard", "a bit-parallel BFS on precomputed turns", "stackings + waves", solve_bitboard,
       nullptr, Role::second_opinion, kTakesSplitDepth},
      {"fast", "short paths by sets of layers, the rest by joining half stacks in vector lanes",
       "stacks", solve_fast, sweep_fast, Role::quickest},
  }};
  return kTable;
}

int Maze::replay(const Layers& layers, const Stacking& stacking) {
  static_assert(kNoSolution == -1, "an empty path must give kNoSolution");
  return static_cast<int>(shortest_path(stacked(layers, stacking)).size()) - 1;
}

bool Maze::attains(const Layers& layers, const Stacking& stacking, int answer) {
  constexpr Stacking kAsGiven;
  return std::ranges::is_permutation(std::span(stacking.order).first(layers.side),
                                     std::span(kAsGiven.order).first(layers.side)) &&
         replay(layers, stacking) == answer;
}

// Mirroring every layer at once mirrors the cube, which keeps all distances.
Layers Maze::canonical(const Layers& layers) {
  Layers other_face = layers;
  for (Layer& layer : other_face.open) layer = mirrored(layer, layers.side);
  const Layers first = sorted_by_least_turn(layers);
  const Layers second = sorted_by_least_turn(other_face);
  return second.open < first.open ? second : first;
}

std::vector<Feature> Maze::features(const Layers& layers) {
  double open = 0;
  for (const Layer layer : layers.open) open += std::popcount(layer);
  return {{"side", static_cast<double>(layers.side)}, {"open", open}};
}

std::optional<std::string> Maze::beyond_judge(const Layers& layers) {
  if (layers.side == kJudgeSide) return std::nullopt;
  return fmt::format("n is {}, and the judge allows only {}", layers.side, kJudgeSide);
}

}  // namespace puzzlebench
