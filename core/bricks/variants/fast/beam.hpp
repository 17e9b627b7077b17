#pragma once

#include "puzzlebench/core/bricks/variants/fast/kernels.hpp"

namespace puzzlebench::bricks {

/// Beam search: looks for a line that beats `best` by following, for each number of shots left,
/// only the `width` most promising positions. It proves nothing. It gives the exact search a line
/// to beat, and often clears a board that can be cleared.
void search_beam(const Kernels& kernels, Ideas ideas, const Board& board, std::size_t width,
                 BestLine& best);

}  // namespace puzzlebench::bricks
