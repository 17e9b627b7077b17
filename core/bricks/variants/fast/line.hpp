#pragma once

#include <cstdint>

#include "puzzlebench/core/bricks/variants/fast/ideas.hpp"

namespace puzzlebench::bricks {

using Word = std::uint64_t;

/// The best line of moves found for one board, and the blasts spent on finding it.
struct BestLine {
  Word left = SearchState::kUnsolved;  ///< The bricks that it leaves.
  Word path = 0;  ///< The column of each move, four bits each from the top of the word.
  Word moves = 0;
  Word blasts = 0;
};

/// Spells out a line as shots: the digging, the bombs, and then the spare shots.
[[nodiscard]] Shots shots_of(const BestLine& line, Board board, Ideas ideas);

/// Offers the line if it is the best of the whole search, and hands over its blasts.
void report_to(Search<Shots>& search, BestLine& line, const Board& board, Ideas ideas);

/// No line leaves fewer bricks than this.
[[nodiscard]] int fewest_left(const Board& board);

}  // namespace puzzlebench::bricks
