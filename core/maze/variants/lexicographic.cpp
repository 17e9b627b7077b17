// The reference with its orders from std::next_permutation.

#include "puzzlebench/core/maze/variants/orders.hpp"
#include "puzzlebench/core/maze/variants/plain_search.hpp"
#include "puzzlebench/core/maze/variants/variants.hpp"

namespace puzzlebench::maze {

void solve_lexicographic(const Layers& layers, Search<Stacking>& search) {
  search_plainly(layers, orders_by_next_permutation(layers.side), Stop::at_lower_bound, search);
}

}  // namespace puzzlebench::maze
