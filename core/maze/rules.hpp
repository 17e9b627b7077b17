#pragma once

#include <vector>

#include "puzzlebench/core/maze/layers.hpp"

// The rules in their plainest form. Every other implementation is tested against these.

namespace puzzlebench::maze {

struct Cell {
  int level;
  int row;
  int column;

  bool operator==(const Cell&) const = default;
};

/// The six moves. The first three go towards the far corner, and the last three away from it.
inline constexpr std::array<Cell, 6> kSteps{
    {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {-1, 0, 0}, {0, -1, 0}, {0, 0, -1}}};

[[nodiscard]] constexpr Cell operator+(Cell from, Cell step) {
  return {from.level + step.level, from.row + step.row, from.column + step.column};
}

[[nodiscard]] constexpr bool is_inside(Cell at, int side) {
  return at.level >= 0 && at.level < side && at.row >= 0 && at.row < side && at.column >= 0 &&
         at.column < side;
}

[[nodiscard]] constexpr bool is_open(const Layers& cube, Cell at) {
  return is_inside(at, cube.side) && (cube.open[at.level] & cell(at.row, at.column)) != 0;
}

/// A layer after some quarter turns clockwise.
[[nodiscard]] Layer turned(Layer layer, int side, int turns = 1);

/// A layer seen from its other face. The puzzle never allows this.
[[nodiscard]] Layer mirrored(Layer layer, int side);

/// The layers in the order and with the turns of a stacking.
[[nodiscard]] Layers stacked(const Layers& layers, const Stacking& stacking);

/// Returns the cells of a shortest path from {0, 0, 0} to the far corner, without reordering or
/// turning the cube. The result is empty if there is no path.
[[nodiscard]] std::vector<Cell> shortest_path(const Layers& cube);

}  // namespace puzzlebench::maze
