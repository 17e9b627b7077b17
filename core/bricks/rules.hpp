#pragma once

#include "puzzlebench/core/bricks/board.hpp"

// The rules in their plainest form. Every other implementation is tested against these.

namespace puzzlebench::bricks {

[[nodiscard]] int count_bricks(const Board& board);

/// The level of a column's topmost brick, or -1 if it has none.
[[nodiscard]] int top_level(const Board& board, int column);

/// Removes a brick and all that its chain of blasts hits. Nothing falls.
void detonate(Board& board, int level, int column);

/// Lets every brick fall.
void apply_gravity(Board& board);

[[nodiscard]] bool has_floating_bricks(const Board& board);

/// Returns the board with its columns reversed.
[[nodiscard]] Board mirrored(Board board);

/// Plays one whole shot: the chain of blasts, and then gravity. Returns false, and changes nothing,
/// if the column is empty. It leaves `board.shots` as it was.
bool shoot(Board& board, int column);

}  // namespace puzzlebench::bricks
