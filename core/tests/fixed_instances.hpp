#pragma once

// Instances that are the same on every platform, without the generators.

#include <random>
#include <vector>

#include "puzzlebench/core/bricks/bricks.hpp"
#include "puzzlebench/core/maze/maze.hpp"

namespace puzzlebench::testing {

/// A full board, on which a quarter of the bricks have a power from 2 to `power`.
inline bricks::Board full_board(unsigned seed, int shots, int width, int height, int power = 3) {
  std::mt19937 random(seed);
  bricks::Board board{.shots = shots, .width = width, .height = height};
  for (int at = 0; at < width * height; ++at) {
    board.cells[at / width][at % width] =
        static_cast<std::uint8_t>(random() % 4 == 0 ? 2 + random() % (power - 1) : 1);
  }
  return board;
}

/// A maze with about a third of its cells open.
inline maze::Layers sparse_maze(unsigned seed, int side) {
  std::mt19937 random(seed);
  maze::Layers layers{.side = side};
  for (int at = 0; at < side * side * side; ++at) {
    if (random() % 3 == 0) layers.open[at / side / side] |= maze::cell(at / side % side, at % side);
  }
  return layers;
}

/// Instances that every variant solves within a millisecond or so.
template <Puzzle P>
std::vector<InstanceOf<P>> small_set(unsigned count) {
  std::vector<InstanceOf<P>> instances;
  for (unsigned seed = 0; seed < count; ++seed) {
    if constexpr (std::same_as<P, Bricks>) {
      instances.push_back(full_board(seed, 1 + static_cast<int>(seed % 5), 4, 5));
    } else {
      instances.push_back(sparse_maze(seed, seed % 4 == 0 ? 3 : 4));
    }
  }
  return instances;
}

}  // namespace puzzlebench::testing
