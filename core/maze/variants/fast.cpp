// The tuned solver. It looks for the two shortest lengths of path over sets of layers. Failing
// that, it builds the half stacks that a path can climb, and joins them into cubes.

#include <algorithm>

#include "puzzlebench/core/maze/variants/variants.hpp"
#include "puzzlebench/core/simd/dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "puzzlebench/core/maze/variants/fast.cpp"
#include <hwy/foreach_target.h>

#include "puzzlebench/core/maze/variants/fast/detour-inl.hpp"
#include "puzzlebench/core/maze/variants/fast/join-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace puzzlebench::maze::HWY_NAMESPACE {
namespace {

template <int N>
class Solver {
 public:
  Solver(Ideas ideas, const Layers& layers, Search<Stacking>& search)
      : ideas_(ideas), search_(search), plates_(layers), direct_(plates_) {}

  void run() {
    if (ideas_.direct) find_direct_path();
    if (search_.stopped()) return;
    if (detour_is_due_ && is_dense()) find_detour();
    if (!search_.stopped()) join_halves();
  }

 private:
  /// Fewer pairs of halves than this are not worth a task.
  static constexpr std::size_t kLeastPairsInTask = 1024;
  /// Looking for a detour costs about as much as joining this many.
  static constexpr std::size_t kPairsInDetour = std::size_t{2} << 3 * (N - 2);

  /// Whether so many cells are open that the halves will be many, without building them to see.
  [[nodiscard]] bool is_dense() const {
    int open = 0;
    for (int layer = 0; layer < N; ++layer) open += std::popcount(plates_.open[kTurns * layer]);
    return 2 * open > N * N * N;
  }

  void find_direct_path() {
    search_.add_work(direct_.work());
    if (const std::optional<LayerSet> lower = direct_.find()) {
      return search_.offer(direct_length(N), search_.wants_solution()
                                                 ? to_stacking<N>(direct_.stack_from(*lower))
                                                 : Stacking{});
    }
    // Any other path has a step back, and one more to undo it.
    search_.raise_lower_bound(direct_length(N) + 2);
    detour_is_due_ = ideas_.detour;
  }

  void find_detour() {
    detour_is_due_ = false;
    Detours<N> detours(plates_, direct_);
    if (const std::optional<Stack<N>> stack = detours.find()) {
      search_.offer(direct_length(N) + 2, to_stacking<N>(*stack));
    } else {
      search_.raise_lower_bound(direct_length(N) + 4);
    }
    search_.add_work(detours.work());
  }

  /// The root tasks share out the lower halves, which are prefixes of the layer orders.
  void join_halves() {
    const Halves<N> halves(plates_, ideas_);
    search_.add_work(halves.work());
    std::size_t pairs = 0;
    for (const LayerSet set : kLayerSets<N, kLowerLevels<N>>) {
      pairs += halves.range_of(set).size() * halves.uppers_for(set).size();
    }
    if (pairs == 0) return;
    const std::size_t tasks =
        std::min({search_.wanted_tasks(), 1 + pairs / kLeastPairsInTask, halves.lower().size});

    search_.for_each_task(tasks, [&](std::size_t task) HWY_ATTR {
      if (task == 0 && detour_is_due_ && pairs > kPairsInDetour) find_detour();
      Joiner<N> joiner(plates_, halves, ideas_, search_);
      // Every task takes some of each set, which evens out their sizes.
      std::size_t index = task;
      for (const LayerSet set : kLayerSets<N, kLowerLevels<N>>) {
        const auto uppers = halves.uppers_for(set);
        for (; index < halves.range_of(set).end && !search_.stopped(); index += tasks) {
          joiner.join(index, uppers);
        }
      }
      joiner.flush();
    });
  }

  Ideas ideas_;
  Search<Stacking>& search_;
  Plates<N> plates_;
  DirectPaths<N> direct_;
  bool detour_is_due_ = false;
};

template <int N = kLeastSide>
void solve_side(Ideas ideas, const Layers& layers, Search<Stacking>& search) {
  if constexpr (N < kMaxSide) {
    if (layers.side > N) return solve_side<N + 1>(ideas, layers, search);
  }
  Solver<N>(ideas, layers, search).run();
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
