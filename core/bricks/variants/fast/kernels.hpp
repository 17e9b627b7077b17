#pragma once

// What the search asks of vector code. Only these few loops are compiled for each target.

#include <span>

#include "puzzlebench/core/bricks/variants/fast/node_stack.hpp"
#include "puzzlebench/core/bricks/variants/fast/table.hpp"

namespace puzzlebench::bricks {

/// The nodes that one task has still to search.
struct Frontier {
  Ideas ideas;
  std::span<BestLine> lines;  ///< One for each board.
  /// Which of several equal lines is found first depends on what else is in the lanes. To break
  /// ties is to look at them all, and keep the first in dictionary order.
  bool break_ties = false;
  NodeStack ready;           ///< Nodes with moves to try.
  NodeStack falling;         ///< Their children, before gravity.
  bool long_search = false;  ///< See Ideas::checks_in_short_search.
  Table* table = nullptr;
  Table::Slots slots{};
};

/// What the beam search needs to know about a node.
struct Rating {
  Word rank;  ///< Lower is better. Equal positions have equal ranks, and others seldom do.
  Word shots;
};

/// The most nodes that a kernel takes at once. Fewer would leave more lanes empty and overlap fewer
/// of the table's cache misses. More would not fit the first-level cache.
inline constexpr std::size_t kBatch = Table::kMostVisits;

/// The kernels for boards up to some width and power.
struct Kernels {
  int words;  ///< The words in each bit plane.
  int power;
  std::size_t board_words;  ///< The words in all planes together.

  /// Makes a ready node of each chosen board.
  void (*admit)(Frontier& frontier, std::span<const Board> boards,
                std::span<const std::uint32_t> chosen);

  /// Tries one move of each of the top `count` ready nodes.
  void (*fire)(Frontier& frontier, std::size_t count);

  /// Lets the bricks of the top `count` falling nodes fall. Those with a move that is worth trying
  /// become ready.
  void (*open)(Frontier& frontier, std::size_t count);

  /// Rates every node of a stack.
  void (*rate)(const NodeStack& nodes, std::span<Rating> ratings);
};

/// The `chosen` list for a span of one board.
inline constexpr std::array<std::uint32_t, 1> kOnlyBoard{0};

/// A word of a position holds this many columns.
inline constexpr int kColumnsInWord = 4;
inline constexpr int kMostWords = kMaxSide / kColumnsInWord;

[[nodiscard]] constexpr int words_for(const Board& board) {
  return (board.width + kColumnsInWord - 1) / kColumnsInWord;
}

/// The quickest kernels that can hold the chosen boards, which all take the same number of words.
[[nodiscard]] const Kernels& kernels_for(std::span<const Board> boards,
                                         std::span<const std::uint32_t> chosen);

}  // namespace puzzlebench::bricks
