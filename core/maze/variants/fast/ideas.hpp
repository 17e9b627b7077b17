#pragma once

#include <span>

#include "puzzlebench/core/maze/layers.hpp"
#include "puzzlebench/core/search/search.hpp"
#include "puzzlebench/core/support/named.hpp"

namespace puzzlebench::maze {

/// The ideas of `fast` that can be switched off, to test each and to measure what it buys.
struct Ideas {
  bool direct = true;     ///< Paths of 3(n-1) are found, or ruled out, over sets of layers.
  bool runs = true;       ///< The same table decides paths with up to four steps back.
  bool envelope = true;   ///< A level that is not chosen yet is the union of its choices.
  bool shadow = true;     ///< A maze has no path if no turns give it one as seen from above.
  bool reach = true;      ///< A half stack is kept only if a path can climb it.
  bool passages = true;   ///< Halves are joined only where a path can cross, or cross three times.
  bool seam = true;       ///< Halves that act alike at the seam are flooded as one group.
  bool connect = true;    ///< Only a cube that has a path is measured.
  bool turn_over = true;  ///< Of a stacking and the same one upside down, only one is tried.
  bool distinct = true;   ///< Turns that leave a layer as it was are skipped.
  bool defer = true;      ///< The dearer ideas wait for a search large enough to pay for them.
  bool sweep = true;      ///< Several mazes look for direct paths together, one in each lane.
};

inline constexpr std::array<Named<bool Ideas::*>, 12> kIdeas{{
    {"direct", &Ideas::direct},
    {"runs", &Ideas::runs},
    {"envelope", &Ideas::envelope},
    {"shadow", &Ideas::shadow},
    {"reach", &Ideas::reach},
    {"passages", &Ideas::passages},
    {"seam", &Ideas::seam},
    {"connect", &Ideas::connect},
    {"turn-over", &Ideas::turn_over},
    {"distinct", &Ideas::distinct},
    {"defer", &Ideas::defer},
    {"sweep", &Ideas::sweep},
}};

void solve_with(Ideas ideas, const Layers& layers, Search<Stacking>& search);
void sweep_with(Ideas ideas, std::span<const Layers> mazes, std::span<Outcome<Stacking>> outcomes,
                Detail detail);

}  // namespace puzzlebench::maze
