#pragma once

#include "puzzlebench/core/maze/layers.hpp"
#include "puzzlebench/core/search/search.hpp"

namespace puzzlebench::maze {

void solve_reference(const Layers& layers, Search<Stacking>& search);
void solve_lexicographic(const Layers& layers, Search<Stacking>& search);
void solve_exhaustive(const Layers& layers, Search<Stacking>& search);
void solve_bitboard(const Layers& layers, Search<Stacking>& search);
void solve_fast(const Layers& layers, Search<Stacking>& search);

}  // namespace puzzlebench::maze
