#pragma once

#include <vector>

#include "puzzlebench/core/maze/layers.hpp"
#include "puzzlebench/core/search/search.hpp"

namespace puzzlebench::maze {

enum class Stop { at_lower_bound, never };

/// For each order, builds a cube of cells, turns its layers in nested loops, and runs a queue BFS
/// whenever both corners are open. Work counts the stackings tried and the cells visited.
void search_plainly(const Layers& layers, const std::vector<Order>& orders, Stop stop,
                    Search<Stacking>& search);

}  // namespace puzzlebench::maze
