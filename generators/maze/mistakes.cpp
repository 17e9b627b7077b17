#include <algorithm>
#include <bit>

#include "puzzlebench/generators/maze/flawed.hpp"
#include "puzzlebench/generators/maze/parts.hpp"

namespace puzzlebench::maze {
namespace {

using Before = Leftover<Maze>;

auto with(Flaws flaws) {
  return [flaws](const Layers& layers, const Before&) { return solve_flawed(layers, flaws); };
}

/// Makes a mutant that finds the right answer, and reports it wrongly.
auto reporting(int (*report)(int answer)) {
  return [report](const Layers& layers, const Before&) { return report(answer_to<Maze>(layers)); };
}

Layer turn_outer_ring(Layer layer, int side, int turns) {
  const Layer inner = inner_cells(side);
  return (layer & inner) | (turned(layer, side, turns) & ~inner);
}

Layer turn_rings_apart(Layer layer, int side, int turns) {
  const Layer inner = inner_cells(side);
  return (turned(layer, side, (kTurns - turns) % kTurns) & inner) |
         (turned(layer, side, turns) & ~inner);
}

Layer turn_without_centre(Layer layer, int side, int turns) {
  return turns == 0 ? layer : turned(layer, side, turns) & ~cell(side / 2, side / 2);
}

Layer turn_by_transposing(Layer layer, int side, int turns) {
  return turns % 2 == 0 ? layer : mirrored(turned(layer, side), side);
}

Layer turn_and_flip(Layer layer, int side, int turns) {
  layer = turned(layer, side, turns);
  return turns % 2 == 0 ? layer : mirrored(layer, side);
}

Layer turn_by_halves(Layer layer, int side, int turns) {
  return turned(layer, side, 2 * turns % kTurns);
}

/// A layer that passes the test is thought to need only its first `Turns` turns.
template <bool (*IsSymmetric)(Layer, int), int Turns>
Layer turn_less_if(Layer layer, int side, int turns) {
  return turned(layer, side, IsSymmetric(layer, side) ? turns % Turns : turns);
}

bool matches_mirror(Layer layer, int side) { return mirrored(layer, side) == layer; }
bool matches_half_turn(Layer layer, int side) { return turned(layer, side, 2) == layer; }

/// Whether the bottom or the top level has the first of its turns that opens its corner.
template <int End>
bool has_first_open_turn(const Stacking& stacking, const Layers& layers) {
  const Layer layer = layers.open[stacking.order[End]];
  const int turns = stacking.turns[End];
  for (int turn = 0; turn < turns; ++turn) {
    if ((turned(layer, layers.side, turn) & cell(End, End)) != 0) return false;
  }
  return true;
}

bool keeps_order_of_equal_counts(const Stacking& stacking, const Layers& layers) {
  for (int upper = 1; upper < layers.side; ++upper) {
    for (const int below : std::span(stacking.order).first(upper)) {
      const int above = stacking.order[upper];
      if (below > above && std::popcount(layers.open[below]) == std::popcount(layers.open[above])) {
        return false;
      }
    }
  }
  return true;
}

int with_mirror_images_merged(Layers layers, const Before& /*before*/) {
  for (int later = 1; later < layers.side; ++later) {
    for (const Layer earlier : std::span(layers.open).first(later)) {
      if (mirrored(earlier, layers.side) == layers.open[later]) layers.open[later] = earlier;
    }
  }
  return answer_to<Maze>(layers);
}

bool one_turned_at_most(const Stacking& stacking, const Layers& layers) {
  return std::ranges::count(std::span(stacking.turns).first(layers.side), 0) >= layers.side - 1;
}

/// Nested loops whose counters start at 0 only once. The innermost runs through its turns, and
/// after that each outer loop finds the ones within it finished.
bool before_counters_run_out(const Stacking& stacking, const Layers& layers) {
  return std::ranges::count(std::span(stacking.turns).first(layers.side - 1), 0) == layers.side - 1;
}

bool in_input_order(const Stacking& stacking, const Layers& layers) {
  return std::ranges::is_sorted(std::span(stacking.order).first(layers.side));
}

bool neither_first_nor_last_order(const Stacking& stacking, const Layers& layers) {
  const auto order = std::span(stacking.order).first(layers.side);
  return !std::ranges::is_sorted(order) && !std::ranges::is_sorted(order, std::greater());
}

bool is_cyclic_shift(const Stacking& stacking, const Layers& layers) {
  for (int level = 1; level < layers.side; ++level) {
    if (stacking.order[level] != (stacking.order[0] + level) % layers.side) return false;
  }
  return true;
}

bool turned_alike(const Stacking& stacking, const Layers& layers) {
  return std::ranges::count(std::span(stacking.turns).first(layers.side), stacking.turns[0]) ==
         layers.side;
}

template <int Level>
bool unturned(const Stacking& stacking, const Layers& /*layers*/) {
  return stacking.turns[Level] == 0;
}

template <int Level>
bool in_place(const Stacking& stacking, const Layers& /*layers*/) {
  return stacking.order[Level] == Level;
}

Layers surface_only(Layers cube) {
  for (int level = 1; level + 1 < cube.side; ++level) cube.open[level] &= ~inner_cells(cube.side);
  return cube;
}

/// The entrance is put in the queue without a bounds check, and so survives.
template <Layer Edge>
Layers without_edge(Layers cube) {
  for (Layer& layer : cube.open) layer &= ~Edge;
  return cube;
}

Layers all_open(Layers cube) {
  cube.open.fill(all_cells(cube.side));
  return cube;
}

/// The first search to start marks the cells round the entrance, and no later one gets anywhere.
int with_visited_kept(const Layers& layers, const Before& /*before*/) {
  int answer = kNoSolution;
  for_each_path(layers, {.sees = all_open}, [&](const Stacking& first, int /*moves*/) {
    answer = Maze::replay(layers, first);
    return false;
  });
  return answer;
}

int with_cells_swapped(Layers layers, const Before& /*before*/) {
  for (Layer& layer : std::span(layers.open).first(layers.side)) layer ^= all_cells(layers.side);
  return answer_to<Maze>(layers);
}

bool has_some_open_corner_below(const Stacking& stacking, const Layers& layers) {
  return (layers.open[stacking.order[0]] & corners_of(layers.side)) != 0;
}

/// A stacking that is searched and has no path gives -1, which is less than any length. Those with
/// a blocked entrance are not searched, and with `ChecksExit` nor are those with a blocked exit.
template <bool ChecksExit>
int with_minus_one_winning(const Layers& layers, const Before& /*before*/) {
  bool all_have_paths = true;
  for_each_path(layers, {.sees = all_open, .exit_unchecked = !ChecksExit},
                [&](const Stacking& stacking, int /*moves*/) {
                  return all_have_paths = Maze::replay(layers, stacking) != kNoSolution;
                });
  return all_have_paths ? answer_to<Maze>(layers) : kNoSolution;
}

}  // namespace

std::span<const Mistake<Maze>> mistakes() {
  constexpr int kLast = kJudgeSide - 1;
  static const std::vector<Mistake<Maze>> table{
      {"no-reordering", "the layers stay in input order", with({.tries = in_input_order})},
      {"first-layer-fixed", "the first layer is always level 0", with({.tries = in_place<0>})},
      {"last-layer-fixed", "the last layer is always on top", with({.tries = in_place<kLast>})},
      {"cyclic-orders", "only cyclic shifts of the order are tried",
       with({.tries = is_cyclic_shift})},
      {"end-orders-skipped", "the first and the last order are not tried",
       with({.tries = neither_first_nor_last_order})},
      {"layer-used-twice", "a layer may be used more than once", with({.reuses_layers = true})},

      {"no-turns", "layers are never turned", with({.turns = 1})},
      {"three-turns", "only three of the four turns are tried", with({.turns = 3})},
      {"half-turns", "layers turn by 180 degrees", with({.turn = turn_by_halves})},
      {"transposes", "a turn transposes the layer", with({.turn = turn_by_transposing})},
      {"flips", "a quarter turn also mirrors the layer", with({.turn = turn_and_flip})},
      {"outer-ring-turns", "only the outer ring of a layer turns", with({.turn = turn_outer_ring})},
      {"first-level-unturned", "level 0 is never turned", with({.tries = unturned<0>})},
      {"middle-level-unturned", "level 2 is never turned", with({.tries = unturned<2>})},
      {"last-level-unturned", "the top level is never turned", with({.tries = unturned<kLast>})},
      {"turned-together", "all layers get the same turn", with({.tries = turned_alike})},
      {"turns-not-reset", "the counters of the turn loops are not reset",
       with({.tries = before_counters_run_out})},
      {"one-layer-turned", "one layer is turned at a time, never several",
       with({.tries = one_turned_at_most})},

      {"first-entrance-only", "level 0 keeps the first turn that opens the entrance",
       with({.tries = has_first_open_turn<0>})},
      {"first-exit-only", "the top level keeps the first turn that opens the exit",
       with({.tries = has_first_open_turn<kLast>})},
      {"mirror-saves-turns", "a layer that is its own mirror image gets only two turns",
       with({.turn = turn_less_if<matches_mirror, 2>})},
      {"half-turn-saves-all", "a layer that a half turn leaves unchanged is never turned",
       with({.turn = turn_less_if<matches_half_turn, 1>})},
      {"mirror-images-merged", "a layer and its mirror image are taken to be equal",
       with_mirror_images_merged},
      {"equal-counts-merged", "layers with equally many open cells are never swapped",
       with({.tries = keeps_order_of_equal_counts})},

      {"unchecked-entrance", "a blocked entrance is used", with({.entrance_unchecked = true})},
      {"unchecked-exit", "a blocked exit is used", with({.exit_unchecked = true})},
      {"any-exit", "any corner of the top level is an exit", with({.any_far_corner = true})},
      {"surface-only", "moves stay on the surface of the cube", with({.sees = surface_only})},
      {"no-step-to-next-level", "no move goes to the next level", with({.missing_step = 0})},
      {"no-step-down", "no move goes to the next row", with({.missing_step = 1})},
      {"no-step-right", "no move goes to the next column", with({.missing_step = 2})},
      {"no-step-to-earlier-level", "no move returns to an earlier level",
       with({.missing_step = 3})},
      {"no-step-up", "no move goes to the previous row", with({.missing_step = 4})},
      {"no-step-left", "no move goes to the previous column", with({.missing_step = 5})},
      {"forward-only", "every move goes towards the exit", with({.never_steps_back = true})},
      {"diagonal-steps", "diagonal moves are allowed in a layer", with({.diagonal_steps = true})},
      {"rows-wrap", "a move off the end of a row enters the next", with({.rows_wrap = true})},
      {"first-row-unreachable", "the bounds check refuses row 0",
       with({.sees = without_edge<0xFF>})},
      {"first-column-unreachable", "the bounds check refuses column 0",
       with({.sees = without_edge<kFirstColumn>})},
      {"small-queue", "the queue holds 64 cells", with({.cells_in_queue = 64})},
      {"visited-not-reset", "the marks of the first search stay for the others", with_visited_kept},

      {"first-path-wins", "the first stacking with a path ends the search",
       with({.good_enough = Flaws::kPlenty})},
      {"stops-at-14", "a path of 14 ends the search", with({.good_enough = 14})},
      {"best-starts-at-25", "the best answer starts at 25", with({.initial_best = 25})},
      {"best-starts-at-40", "the best answer starts at 40", with({.initial_best = 40})},
      {"counts-cells", "the cells of the path are counted, not its moves",
       reporting([](int answer) { return answer == kNoSolution ? answer : answer + 1; })},
      {"zero-for-no-path", "0 is printed where there is no path",
       reporting([](int answer) { return std::max(answer, 0); })},

      {"unset-for-no-path", "the best answer's initial value is printed where there is no path",
       reporting([](int answer) { return answer == kNoSolution ? Flaws::kPlenty : answer; }), true},
      {"rings-turn-apart", "the inner ring of a layer turns the other way",
       with({.turn = turn_rings_apart}), true},
      {"centre-lost", "a turn closes the centre of a layer", with({.turn = turn_without_centre}),
       true},
      {"turns-told-by-corners", "turns of a layer that have the same corners are taken to be equal",
       with({.turns_told_by = corners_of(kJudgeSide)}), true},

      {"zero-and-one-swapped", "0 is taken for an open cell, and 1 for a blocked one",
       with_cells_swapped, false, kForHintsOnly},
      {"minus-one-wins", "the -1 of a stacking without a path is taken for the minimum",
       with_minus_one_winning<true>, false, kForHintsOnly},
      {"minus-one-wins-at-exit",
       "the -1 of a stacking without a path, or with a blocked exit, is taken for the minimum",
       with_minus_one_winning<false>, false, kForHintsOnly},
      {"other-corner-entered", "one corner of level 0 is checked, but another is entered",
       with({.tries = has_some_open_corner_below, .entrance_unchecked = true}), false,
       kForHintsOnly},
  };
  return table;
}

}  // namespace puzzlebench::maze
