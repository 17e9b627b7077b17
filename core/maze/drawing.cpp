#include <fmt/format.h>

#include <algorithm>

#include "puzzlebench/core/maze/maze.hpp"
#include "puzzlebench/core/maze/rules.hpp"
#include "puzzlebench/core/text/picture.hpp"

namespace puzzlebench {

using namespace maze;

namespace {

/// Adds one level under a caption. The cells of `path` show their step.
Picture draw_level(Picture picture, const Layers& cube, int level, const std::vector<Cell>& path,
                   Ink ink) {
  const int width = path.size() > 100 ? 4 : 3;
  for (int row = 0; row < cube.side; ++row) {
    std::string& line = picture.emplace_back();
    for (int column = 0; column < cube.side; ++column) {
      const Cell at{level, row, column};
      const auto step = std::ranges::find(path, at);
      line += step != path.end() ? highlight(fmt::format("{:>{}}", step - path.begin(), width), ink)
                                 : fmt::format("{:>{}}", is_open(cube, at) ? '.' : '#', width);
    }
  }
  return picture;
}

}  // namespace

std::string Maze::size_label(const Layers& layers) { return fmt::format("n={}", layers.side); }

std::string Maze::draw(const Layers& layers) {
  std::vector<Picture> levels(layers.side);
  for (int level = 0; level < layers.side; ++level) {
    levels[level] = draw_level({fmt::format("  layer {}", level)}, layers, level, {}, Ink::plain);
  }
  return side_by_side(levels) + "  (# blocked, . open)\n";
}

std::string Maze::draw_solution(const Layers& layers, const Stacking& stacking, Ink ink) {
  const Layers cube = stacked(layers, stacking);
  const std::vector<Cell> path = shortest_path(cube);
  std::vector<Picture> levels(cube.side);
  for (int level = 0; level < cube.side; ++level) {
    const Picture caption{fmt::format("  level {}", level),
                          fmt::format("  layer {}", stacking.order[level]),
                          fmt::format("  turned {}", 90 * stacking.turns[level])};
    levels[level] = draw_level(caption, cube, level, path, ink);
  }
  return side_by_side(levels) +
         "  (# blocked, . open, numbers are the steps; turns are degrees clockwise)\n";
}

}  // namespace puzzlebench
