#pragma once

#include <span>

#include "puzzlebench/core/bricks/board.hpp"
#include "puzzlebench/core/search/search.hpp"

namespace puzzlebench::bricks {

void solve_reference(const Board& board, Search<Shots>& search);
void solve_pruned(const Board& board, Search<Shots>& search);
void solve_bitboard(const Board& board, Search<Shots>& search);
void solve_fast(const Board& board, Search<Shots>& search);
void sweep_fast(std::span<const Board> boards, std::span<Outcome<Shots>> outcomes, Detail detail);

}  // namespace puzzlebench::bricks
