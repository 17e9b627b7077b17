// The tuned solver. It looks for a path of 3(n-1) over sets of layers. Failing that, it builds the
// half stacks that a path can climb, and joins them into cubes.

#include <algorithm>

#include "puzzlebench/core/maze/variants/variants.hpp"
#include "puzzlebench/core/simd/dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "puzzlebench/core/maze/variants/fast.cpp"
#include <hwy/foreach_target.h>

#include "puzzlebench/core/maze/variants/fast/direct-inl.hpp"
#include "puzzlebench/core/maze/variants/fast/join-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace puzzlebench::maze::HWY_NAMESPACE {
namespace {

/// Fewer pairs of halves than this are not worth a task.
constexpr std::size_t kLeastPairsInTask = 1024;

template <int N>
bool solve_directly(DirectPaths<N>& paths, Search<Stacking>& search) {
  const std::optional<LayerSet> lower = paths.find();
  if (lower) {
    search.offer(direct_length(N),
                 search.wants_solution() ? to_stacking<N>(paths.stack_from(*lower)) : Stacking{});
  } else {
    // Any other path has a step back, and one more to undo it.
    search.raise_lower_bound(direct_length(N) + 2);
  }
  search.add_work(paths.take_work());
  return lower.has_value();
}

/// The root tasks share out the lower halves, which are prefixes of the layer orders.
template <int N>
void solve_by_halves(const Plates<N>& plates, DirectPaths<N>& paths, Ideas ideas, Search<Stacking>& search) {
  const Halves<N> halves(plates, ideas);
  search.add_work(halves.work());
  const auto uppers_for = [&](LayerSet lower) {
    const LayerSet upper = kAllLayers<N> ^ lower;
    return N % 2 == 1 || halves.may_be_upper(upper, 0) ? halves.range_of(upper)
                                                       : typename Halves<N>::Range{};
  };

  std::size_t pairs = 0;
  for (const LayerSet set : kLayerSets<N, kLowerLevels<N>>) {
    pairs += halves.range_of(set).size() * uppers_for(set).size();
  }
  if (pairs == 0) return;
  // The proof costs no more than 8^(n-2) pairs do.
  if (ideas.direct && ideas.detour && pairs > std::size_t{2} << 3 * (N - 2)) {
    if (!paths.allows_one_step_back()) search.raise_lower_bound(direct_length(N) + 4);
    search.add_work(paths.take_work());
  }
  const std::size_t tasks = std::min(
      {search.wanted_tasks(), 1 + pairs / kLeastPairsInTask, halves.lower().size});

  search.for_each_task(tasks, [&](std::size_t task) HWY_ATTR {
    Joiner<N> joiner(plates, halves, ideas, search);
    // Every task takes some of each set, which evens out their sizes.
    std::size_t index = task;
    for (const LayerSet set : kLayerSets<N, kLowerLevels<N>>) {
      const auto uppers = uppers_for(set);
      for (; index < halves.range_of(set).end && !search.stopped(); index += tasks) {
        joiner.join(index, uppers);
      }
    }
    joiner.flush();
  });
}

template <int N = kLeastSide>
void solve_side(Ideas ideas, const Layers& layers, Search<Stacking>& search) {
  if constexpr (N < kMaxSide) {
    if (layers.side > N) return solve_side<N + 1>(ideas, layers, search);
  }
  const Plates<N> plates(layers);
  DirectPaths<N> paths(plates);
  if (!(ideas.direct && solve_directly(paths, search))) solve_by_halves(plates, paths, ideas, search);
}

void solve(Ideas ideas, const Layers& layers, Search<Stacking>& search) {
  solve_side(ideas, layers, search);
}

}  // namespace
}  // namespace puzzlebench::maze::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace puzzlebench::maze {

void solve_with(Ideas ideas, const Layers& layers, Search<Stacking>& search) {
  PUZZLEBENCH_FOR_ACTIVE_TARGET(solve)(ideas, layers, search);
}

void solve_fast(const Layers& layers, Search<Stacking>& search) { solve_with({}, layers, search); }

}  // namespace puzzlebench::maze
#endif
