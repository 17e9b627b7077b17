#include "puzzlebench/core/maze/rules.hpp"

#include <bit>

namespace puzzlebench::maze {
namespace {

Layer move_cells(Layer layer, const auto& destination) {
  Layer moved = 0;
  for (; layer != 0; layer &= layer - 1) {
    const int bit = std::countr_zero(layer);
    moved |= destination(bit / 8, bit % 8);
  }
  return moved;
}

}  // namespace

Layer turned(Layer layer, int side, int turns) {
  for (int turn = 0; turn < turns; ++turn) {
    layer = move_cells(layer, [&](int row, int column) { return cell(column, side - 1 - row); });
  }
  return layer;
}

Layer mirrored(Layer layer, int side) {
  return move_cells(layer, [&](int row, int column) { return cell(row, side - 1 - column); });
}

Layers stacked(const Layers& layers, const Stacking& stacking) {
  Layers cube{.side = layers.side};
  for (int level = 0; level < cube.side; ++level) {
    cube.open[level] = turned(layers.open[stacking.order[level]], cube.side, stacking.turns[level]);
  }
  return cube;
}

std::vector<Cell> shortest_path(const Layers& cube) {
  struct Visit {
    Cell at;
    std::size_t from;
  };
  // The search runs from the far corner, so that following `from` gives the path in order.
  Layers unseen = cube;
  std::vector<Visit> queue;
  const auto visit = [&](Cell at, std::size_t from) {
    if (!is_open(unseen, at)) return;
    unseen.open[at.level] &= ~cell(at.row, at.column);
    queue.push_back({at, from});
  };
  visit({cube.side - 1, cube.side - 1, cube.side - 1}, 0);
  for (std::size_t next = 0; next < queue.size(); ++next) {
    if (queue[next].at == Cell{0, 0, 0}) {
      std::vector<Cell> path{queue[next].at};
      for (std::size_t at = next; at != 0; path.push_back(queue[at].at)) at = queue[at].from;
      return path;
    }
    for (const Cell step : kSteps) visit(queue[next].at + step, next);
  }
  return {};
}

}  // namespace puzzlebench::maze
