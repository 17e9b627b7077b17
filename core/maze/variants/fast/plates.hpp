#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>
#include <cstdint>
#include <span>

#include "puzzlebench/core/maze/layers.hpp"

namespace puzzlebench::maze {

/// The cells of a layer fit a narrow word up to side 5, and a wide one beyond. A wide word has a
/// byte for each row, as a Layer does. In a narrow word a spare bit ends each row, and catches what
/// a shift or a carry takes out of it:
///
///     column    0  1  2  3  4  spare
///     row 0     0  1  2  3  4   5
///     row 1     6  7  8  9 10  11
///     ...
using Narrow = std::uint32_t;
using Wide = std::uint64_t;

template <class Word>
struct Grid {
  static constexpr bool kHasSpare = sizeof(Word) == sizeof(Narrow);
  static constexpr int kSmallestSide = kHasSpare ? kLeastSide : 6;
  static constexpr int kLargestSide = kHasSpare ? 5 : kMaxSide;
  static constexpr int kStride = kHasSpare ? kLargestSide + 1 : kLargestSide;
  static constexpr std::size_t kSets = std::size_t{1} << kLargestSide;
  static constexpr Word kEntrance = 1;

  static constexpr Word at(int row, int column) { return Word{1} << (kStride * row + column); }

  static constexpr Word from_layer(Layer layer) {
    if constexpr (!kHasSpare) return layer;
    Word cells = 0;
    for (int row = 0; row < kLargestSide; ++row) {
      cells |= static_cast<Word>(layer >> kMaxSide * row & 0xFF) << kStride * row;
    }
    return cells;
  }
};

[[nodiscard]] inline int open_cells(const Layers& layers) {
  int cells = 0;
  for (const Layer layer : std::span(layers.open).first(layers.side)) cells += std::popcount(layer);
  return cells;
}

/// Whether more than half of a maze's cells are open.
[[nodiscard]] constexpr bool is_dense(int open_cells, int side) {
  return 2 * open_cells > side * side * side;
}

/// A plate is a layer in one of its turns, numbered 4 * layer + turn. A stack of plates is a word
/// with kPlateBits for each level, from the bottom up.
inline constexpr int kPlateBits = 5;
inline constexpr unsigned kPlateMask = (1U << kPlateBits) - 1;
inline constexpr unsigned kHalfTurn = 2;  ///< XOR this into a plate's number.

[[nodiscard]] constexpr unsigned plate_at(Wide stack, int level) {
  return static_cast<unsigned>(stack >> kPlateBits * level) & kPlateMask;
}

/// Turning the whole cube over swaps its two corners and keeps every distance. It reverses the
/// order and gives each layer a half turn. So the top of a cube is searched as the bottom of
/// another. This turns over a stack of `levels` plates, and puts it just below level `end`.
template <class Word>
[[nodiscard]] constexpr Word turned_over(Word stack, int levels, int end) {
  assert(levels <= end && end <= Grid<Word>::kLargestSide);
  Word top = 0;
  for (int level = 0; level < levels; ++level) {
    top |= Word{plate_at(stack, level) ^ kHalfTurn} << kPlateBits * (end - 1 - level);
  }
  return top;
}

[[nodiscard]] constexpr Stacking to_stacking(Wide stack, int side) {
  Stacking stacking;
  for (int level = 0; level < side; ++level) {
    stacking.order[level] = static_cast<std::uint8_t>(plate_at(stack, level) / kTurns);
    stacking.turns[level] = static_cast<std::uint8_t>(plate_at(stack, level) % kTurns);
  }
  return stacking;
}

/// A set of layers: bit k is layer k.
using LayerSet = unsigned;
inline constexpr std::size_t kMostSetsOfOneSize = 70;  ///< Eight choose four.

/// Every set of `chosen` of the first `side` layers, in ascending order.
[[nodiscard]] inline std::span<const LayerSet> layer_sets(int side, int chosen) {
  struct OfOneSize {
    std::array<LayerSet, kMostSetsOfOneSize> sets{};
    std::array<std::size_t, kMaxSide + 1> count_among{};
  };
  static constexpr auto kBySize = [] {
    std::array<OfOneSize, kMaxSide + 1> table{};
    for (LayerSet set = 0; set < 1U << kMaxSide; ++set) {
      auto& [sets, count_among] = table[std::popcount(set)];
      sets[count_among.back()] = set;
      for (int among = kMaxSide; among >= 0 && set >> among == 0; --among) ++count_among[among];
    }
    return table;
  }();
  return {kBySize[chosen].sets.data(), kBySize[chosen].count_among[side]};
}

/// The open cells of every plate of a maze.
template <class Word>
class Plates {
 public:
  static constexpr std::size_t kMost = std::size_t{kTurns} * Grid<Word>::kLargestSide;

  /// Zero beyond the last plate, so that whole vectors can be loaded and any number looked up.
  alignas(64) std::array<Word, std::max<std::size_t>(kPlateMask + 1,
                                                     kMost - kTurns + 64 / sizeof(Word))> open{};
  int side;

  explicit Plates(const Layers& layers) : side(layers.side) {
    assert(side >= Grid<Word>::kSmallestSide && side <= kSide);
    // A smaller layer is turned as a corner of the largest, and then moved back to the first.
    const int margin = kSide - side;
    const std::array shifts{0, margin, margin * (kStride + 1), margin * kStride};
    for (int layer = 0; layer < side; ++layer) {
      assert((layers.open[layer] & ~all_cells(side)) == 0);
      std::array<Word, kTurns> turns{};
      for (int row = 0; row < kSide; ++row) {
        const auto& part = kRowTurns[row][layers.open[layer] >> 8 * row & (kRowValues - 1)];
        for (int turn = 0; turn < kTurns; ++turn) turns[turn] |= part[turn];
      }
      for (int turn = 0; turn < kTurns; ++turn) {
        open[kTurns * layer + turn] = turns[turn] >> shifts[turn];
      }
    }
  }

  [[nodiscard]] LayerSet all_layers() const { return (1U << side) - 1; }
  [[nodiscard]] Word exit() const { return Grid<Word>::at(side - 1, side - 1); }

  /// A cube is an upper half on a lower half, which is the taller if the side is odd.
  [[nodiscard]] int upper_levels() const { return side / 2; }
  [[nodiscard]] int lower_levels() const { return side - side / 2; }

  /// Cells after a half turn, which reverses the order of the bits.
  [[nodiscard]] Word half_turned(Word cells) const {
    Wide bits = __builtin_bswap64(cells);
    bits = (bits >> 4 & 0x0F0F'0F0F'0F0F'0F0F) | (bits & 0x0F0F'0F0F'0F0F'0F0F) << 4;
    bits = (bits >> 2 & 0x3333'3333'3333'3333) | (bits & 0x3333'3333'3333'3333) << 2;
    bits = (bits >> 1 & 0x5555'5555'5555'5555) | (bits & 0x5555'5555'5555'5555) << 1;
    return static_cast<Word>(bits >> (63 - (side - 1) * (kStride + 1)));
  }

  /// How many of a layer's turns differ: the first 1, 2 or 4.
  [[nodiscard]] int distinct_turns(int layer) const {
    const Word* turns = &open[kTurns * layer];
    if (turns[0] == turns[1]) return 1;
    return turns[0] == turns[2] ? 2 : kTurns;
  }

 private:
  static constexpr int kSide = Grid<Word>::kLargestSide;
  static constexpr int kStride = Grid<Word>::kStride;
  static constexpr unsigned kRowValues = 1U << kSide;

  /// [row][its cells][turn]: where that row's cells lie after the turn.
  static constexpr auto kRowTurns = [] {
    std::array<std::array<std::array<Word, kTurns>, kRowValues>, kSide> table{};
    for (int row = 0; row < kSide; ++row) {
      for (unsigned cells = 1; cells < kRowValues; ++cells) {
        const int column = std::countr_zero(cells);
        const auto& rest = table[row][cells & (cells - 1)];
        table[row][cells] = {rest[0] | Grid<Word>::at(row, column),
                             rest[1] | Grid<Word>::at(column, kSide - 1 - row),
                             rest[2] | Grid<Word>::at(kSide - 1 - row, kSide - 1 - column),
                             rest[3] | Grid<Word>::at(kSide - 1 - column, row)};
      }
    }
    return table;
  }();
};

}  // namespace puzzlebench::maze
