// The reference without its early stop, so that its work is the same at any thread count.

#include "puzzlebench/core/maze/variants/orders.hpp"
#include "puzzlebench/core/maze/variants/plain_search.hpp"
#include "puzzlebench/core/maze/variants/variants.hpp"

namespace puzzlebench::maze {

void solve_exhaustive(const Layers& layers, Search<Stacking>& search) {
  search_plainly(layers, orders_by_recursion(layers.side), Stop::never, search);
}

}  // namespace puzzlebench::maze
