#pragma once

#include <vector>

#include "puzzlebench/core/maze/layers.hpp"
#include "puzzlebench/core/search/search.hpp"

namespace puzzlebench::maze {

/// All n! orders of the layers.
[[nodiscard]] std::vector<Order> orders_by_recursion(int side);
[[nodiscard]] std::vector<Order> orders_by_next_permutation(int side);

/// Runs the root tasks of the enumerating variants. There is a task for each layer order. If the
/// schedule or the user wants more, there is one for each order and each choice of turns for its
/// first few levels. `task` gets a stacking whose levels from `first_free` up are still unturned,
/// and must try all their turns.
void for_each_order(const std::vector<Order>& orders, int side, SearchState& search,
                    FunctionRef<void(const Stacking& start, int first_free)> task);

}  // namespace puzzlebench::maze
