// The baseline: exhaustive search on the board and the rules as they stand, with no pruning.

#include "puzzlebench/core/bricks/rules.hpp"
#include "puzzlebench/core/bricks/variants/exhaustive.hpp"
#include "puzzlebench/core/bricks/variants/variants.hpp"

namespace puzzlebench::bricks {

void solve_reference(const Board& board, Search<Shots>& search) {
  search_exhaustively(board, board, search);
}

}  // namespace puzzlebench::bricks
