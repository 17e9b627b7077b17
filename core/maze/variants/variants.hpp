#pragma once

#include <span>

#include "puzzlebench/core/maze/layers.hpp"
#include "puzzlebench/core/search/search.hpp"

namespace puzzlebench::maze {

void solve_reference(const Layers& layers, Search<Stacking>& search);
void solve_lexicographic(const Layers& layers, Search<Stacking>& search);
void solve_exhaustive(const Layers& layers, Search<Stacking>& search);
void solve_bitboard(const Layers& layers, Search<Stacking>& search);
void solve_fast(const Layers& layers, Search<Stacking>& search);
void sweep_fast(std::span<const Layers> mazes, std::span<Outcome<Stacking>> outcomes,
                Detail detail);

}  // namespace puzzlebench::maze
