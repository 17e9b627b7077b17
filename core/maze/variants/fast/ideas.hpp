#pragma once

#include "puzzlebench/core/maze/layers.hpp"
#include "puzzlebench/core/search/search.hpp"
#include "puzzlebench/core/support/named.hpp"

namespace puzzlebench::maze {

/// The ideas of `fast` that can be switched off, to test each and to measure what it buys.
struct Ideas {
  bool direct = true;     ///< Paths of 3(n-1) are found, or ruled out, over sets of layers.
  bool detour = true;     ///< So are paths of 3(n-1) + 2, where there are many cubes to try.
  bool reach = true;      ///< A half stack is kept, and joined, only where a path can go on.
  bool turn_over = true;  ///< Of a stacking and the same one upside down, only one is tried.
  bool distinct = true;   ///< Turns that leave a layer as it was are skipped.
  bool bound = true;      ///< A BFS ends where it can no longer beat the best path.
};

inline constexpr std::array<Named<bool Ideas::*>, 6> kIdeas{{
    {"direct", &Ideas::direct},
    {"detour", &Ideas::detour},
    {"reach", &Ideas::reach},
    {"turn-over", &Ideas::turn_over},
    {"distinct", &Ideas::distinct},
    {"bound", &Ideas::bound},
}};

void solve_with(Ideas ideas, const Layers& layers, Search<Stacking>& search);

}  // namespace puzzlebench::maze
