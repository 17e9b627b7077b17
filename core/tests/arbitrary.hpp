#pragma once

// Instances for properties. RapidCheck draws them, and shrinks those that fail.

#include <gtest/gtest.h>
#include <rapidcheck.h>
#include <rapidcheck/gtest.h>

#include <random>

#include "puzzlebench/core/bricks/bricks.hpp"
#include "puzzlebench/core/bricks/rules.hpp"
#include "puzzlebench/core/maze/maze.hpp"
#include "puzzlebench/core/maze/rules.hpp"
#include "puzzlebench/core/text/writer.hpp"

namespace puzzlebench::testing {

/// RC_GTEST_PROP for typed tests, which Debian's RapidCheck has no macro for.
inline void expect_property(void (*property)()) { EXPECT_TRUE(rc::check(property)); }

inline int any_int(int least, int greatest) {
  return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(least, greatest + 1));
}

/// Cells come from one drawn seed, which is far quicker than a draw for each.
inline std::mt19937 any_cells() { return std::mt19937(any_int(0, 1 << 30)); }

/// A board of any size, with as many shots as keep exhaustive search under `most_lines`.
inline bricks::Board any_board(int most_lines) {
  const int width = any_int(1, any_int(0, 1) == 0 ? 5 : bricks::kMaxSide);
  int shots = 1;
  for (int lines = width * width; lines <= most_lines && shots < bricks::kMaxShots; ++shots) {
    lines *= width;
  }
  bricks::Board board{.shots = std::max(1, shots - any_int(0, 2)), .width = width};
  board.height = any_int(1, bricks::kMaxSide);
  const unsigned fill = any_int(30, 100);
  const unsigned bombs = any_int(0, any_int(0, 2) == 0 ? 100 : 30);
  const unsigned power = any_int(2, any_int(0, 1) == 0 ? 3 : bricks::kMaxPower);
  std::mt19937 random = any_cells();
  for (int level = 0; level < board.height; ++level) {
    for (int column = 0; column < board.width; ++column) {
      if (random() % 100 >= fill) continue;
      board.cells[level][column] =
          static_cast<std::uint8_t>(random() % 100 < bombs ? 2 + random() % (power - 1) : 1);
    }
  }
  if (any_int(0, 3) != 0) bricks::apply_gravity(board);
  RC_LOG() << to_text<Bricks>({&board, 1});
  return board;
}

/// A maze near the density at which paths first appear, and some of whose layers are symmetric.
inline maze::Layers any_maze(int most_side) {
  maze::Layers layers{.side = any_int(maze::kLeastSide, most_side)};
  const unsigned density = any_int(layers.side < 5 ? 30 : 22, layers.side < 5 ? 60 : 38);
  std::mt19937 random = any_cells();
  for (maze::Layer& layer : std::span(layers.open).first(layers.side)) {
    for (int at = 0; at < layers.side * layers.side; ++at) {
      if (random() % 100 < density) layer |= maze::cell(at / layers.side, at % layers.side);
    }
    if (random() % 8 == 0) layer |= maze::turned(layer, layers.side, 2);
    if (random() % 16 == 0) layer |= maze::turned(layer, layers.side, 1);
  }
  RC_LOG() << to_text<Maze>({&layers, 1});
  return layers;
}

/// An instance that every variant solves in a moment.
template <Puzzle P>
InstanceOf<P> any_instance() {
  if constexpr (std::same_as<P, Bricks>) {
    return any_board(2000);
  } else {
    return any_maze(4);
  }
}

template <Puzzle P>
std::vector<InstanceOf<P>> any_instances(int most) {
  std::vector<InstanceOf<P>> instances(any_int(1, most));
  for (auto& instance : instances) instance = any_instance<P>();
  return instances;
}

}  // namespace puzzlebench::testing
