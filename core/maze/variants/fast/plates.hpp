#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <type_traits>

#include "puzzlebench/core/maze/layers.hpp"

namespace puzzlebench::maze {

/// A layer of side N in the narrowest word that holds it. Below side 8 a spare bit ends each row,
/// so that a shift or a carry along a row needs no mask. For N = 3:
///
///     column    0  1  2  spare
///     row 0     0  1  2   3
///     row 1     4  5  6   7
///     row 2     8  9 10
template <int N>
struct Grid {
  using Word = std::conditional_t<(N <= 5), std::uint32_t, std::uint64_t>;
  static constexpr bool kHasSpare = N < kMaxSide;
  static constexpr int kStride = kHasSpare ? N + 1 : N;

  static constexpr Word at(int row, int column) { return Word{1} << (kStride * row + column); }
  static constexpr Word kEntrance = at(0, 0);
  static constexpr Word kExit = at(N - 1, N - 1);

  /// Cells after a half turn, which reverses the order of the bits.
  static constexpr Word half_turned(Word cells) {
    std::uint64_t bits = __builtin_bswap64(cells);
    bits = (bits >> 4 & 0x0F0F'0F0F'0F0F'0F0F) | (bits & 0x0F0F'0F0F'0F0F'0F0F) << 4;
    bits = (bits >> 2 & 0x3333'3333'3333'3333) | (bits & 0x3333'3333'3333'3333) << 2;
    bits = (bits >> 1 & 0x5555'5555'5555'5555) | (bits & 0x5555'5555'5555'5555) << 1;
    return static_cast<Word>(bits >> (63 - std::countr_zero(kExit)));
  }
};

/// A plate is a layer in one of its turns, numbered 4 * layer + turn.
inline constexpr int kPlateBits = 5;
inline constexpr unsigned kPlateMask = (1U << kPlateBits) - 1;
inline constexpr unsigned kHalfTurn = 2;  ///< XOR this into a plate's number.

/// A set of layers: bit k is layer k.
using LayerSet = unsigned;

/// The open cells of every plate of a maze.
template <int N>
struct Plates {
  using Word = typename Grid<N>::Word;

  static constexpr std::size_t kCount = std::size_t{kTurns} * N;

  /// Zero beyond the last plate, so that whole vectors can be loaded and any number looked up.
  alignas(64) std::array<Word, kPlateMask + 1> open{};

  explicit Plates(const Layers& layers) {
    for (int layer = 0; layer < N; ++layer) {
      std::array<Word, kTurns> turns{};
      for (int row = 0; row < N; ++row) {
        const auto& part = kRowTurns[row][layers.open[layer] >> 8 * row & (kRowValues - 1)];
        for (int turn = 0; turn < kTurns; ++turn) turns[turn] |= part[turn];
      }
      for (int turn = 0; turn < kTurns; ++turn) open[kTurns * layer + turn] = turns[turn];
    }
  }

  /// How many of a layer's turns differ: the first 1, 2 or 4.
  [[nodiscard]] int distinct_turns(int layer) const {
    const Word* turns = &open[kTurns * layer];
    if (turns[0] == turns[1]) return 1;
    return turns[0] == turns[2] ? 2 : kTurns;
  }

 private:
  static constexpr unsigned kRowValues = 1U << N;

  /// [row][its cells][turn]: where that row's cells lie after the turn.
  static constexpr auto kRowTurns = [] {
    std::array<std::array<std::array<Word, kTurns>, kRowValues>, N> table{};
    for (int row = 0; row < N; ++row) {
      for (unsigned cells = 1; cells < kRowValues; ++cells) {
        const int column = std::countr_zero(cells);
        const auto& rest = table[row][cells & (cells - 1)];
        table[row][cells] = {rest[0] | Grid<N>::at(row, column),
                             rest[1] | Grid<N>::at(column, N - 1 - row),
                             rest[2] | Grid<N>::at(N - 1 - row, N - 1 - column),
                             rest[3] | Grid<N>::at(N - 1 - column, row)};
      }
    }
    return table;
  }();
};

/// A stack of plates in one word: kPlateBits for each level, from the bottom up.
template <int N>
using Stack = typename Grid<N>::Word;

template <int N>
[[nodiscard]] constexpr unsigned plate_at(Stack<N> stack, int level) {
  return static_cast<unsigned>(stack >> kPlateBits * level) & kPlateMask;
}

/// Turning the whole cube over swaps its two corners and keeps every distance. It reverses the
/// order and gives each layer a half turn. So the top of a cube is searched as the bottom of
/// another, and this puts such a stack of `levels` plates in its place at the top.
template <int N>
[[nodiscard]] constexpr Stack<N> turned_over(Stack<N> stack, int levels) {
  Stack<N> top = 0;
  for (int level = 0; level < levels; ++level) {
    top |= Stack<N>{plate_at<N>(stack, level) ^ kHalfTurn} << kPlateBits * (N - 1 - level);
  }
  return top;
}

template <int N>
[[nodiscard]] constexpr Stacking to_stacking(Stack<N> stack) {
  Stacking stacking;
  for (int level = 0; level < N; ++level) {
    stacking.order[level] = static_cast<std::uint8_t>(plate_at<N>(stack, level) / kTurns);
    stacking.turns[level] = static_cast<std::uint8_t>(plate_at<N>(stack, level) % kTurns);
  }
  return stacking;
}

/// A cube is a lower half and an upper half, which is the taller if the side is odd.
template <int N>
inline constexpr int kLowerLevels = N / 2;
template <int N>
inline constexpr int kUpperLevels = N - N / 2;
template <int N>
inline constexpr LayerSet kAllLayers = (1U << N) - 1;

/// Every set of `Size` of the N layers.
template <int N, int Size>
inline constexpr auto kLayerSets = [] {
  constexpr std::size_t kCount = [] {
    std::size_t count = 0;
    for (LayerSet set = 0; set <= kAllLayers<N>; ++set) count += std::popcount(set) == Size ? 1 : 0;
    return count;
  }();
  std::array<LayerSet, kCount> sets{};
  std::size_t next = 0;
  for (LayerSet set = 0; set <= kAllLayers<N>; ++set) {
    if (std::popcount(set) == Size) sets[next++] = set;
  }
  return sets;
}();

}  // namespace puzzlebench::maze
