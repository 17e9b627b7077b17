#pragma once

#include <array>
#include <cstdint>

namespace puzzlebench::maze {

// puzzlebench allows sides from kLeastSide to kMaxSide, and the online judge only kJudgeSide.
inline constexpr int kLeastSide = 2;
inline constexpr int kMaxSide = 8;
inline constexpr int kJudgeSide = 5;
inline constexpr int kTurns = 4;

/// A bitboard of a layer's open cells. Each row takes a byte, whatever the side. The bits are:
///
///     column    0  1  2 ...  7
///     row 0     0  1  2 ...  7
///     row 1     8  9 10 ... 15
///     ...
using Layer = std::uint64_t;

[[nodiscard]] constexpr Layer cell(int row, int column) { return Layer{1} << (8 * row + column); }

inline constexpr Layer kFirstColumn = 0x0101'0101'0101'0101;

/// Every cell of a layer of this side.
[[nodiscard]] constexpr Layer all_cells(int side) {
  return (kFirstColumn >> (8 * (kMaxSide - side))) * ((1U << side) - 1);
}

/// An instance: `side` layers of `side` by `side` cells. All further layers and cells must be 0.
/// The same type holds a stacked cube, with level z in open[z].
struct Layers {
  std::array<Layer, kMaxSide> open{};
  int side = kJudgeSide;

  bool operator==(const Layers&) const = default;
};

using Order = std::array<std::uint8_t, kMaxSide>;

/// A solution: level z of the cube is layer order[z], turned clockwise turns[z] times.
struct Stacking {
  Order order{0, 1, 2, 3, 4, 5, 6, 7};
  std::array<std::uint8_t, kMaxSide> turns{};
};

/// The length of a path that never steps away from the far corner.
[[nodiscard]] constexpr int direct_length(int side) { return 3 * (side - 1); }

}  // namespace puzzlebench::maze
