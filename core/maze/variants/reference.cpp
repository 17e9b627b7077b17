// The baseline: the plain search over orders made by recursion, until it finds 3(n-1).

#include "puzzlebench/core/maze/variants/orders.hpp"
#include "puzzlebench/core/maze/variants/plain_search.hpp"
#include "puzzlebench/core/maze/variants/variants.hpp"

namespace puzzlebench::maze {

void solve_reference(const Layers& layers, Search<Stacking>& search) {
  search_plainly(layers, orders_by_recursion(layers.side), Stop::at_lower_bound, search);
}

}  // namespace puzzlebench::maze
