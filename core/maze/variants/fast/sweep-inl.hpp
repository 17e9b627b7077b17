// Included once for each vector target.
#if defined(PUZZLEBENCH_MAZE_SWEEP_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef PUZZLEBENCH_MAZE_SWEEP_INL
#undef PUZZLEBENCH_MAZE_SWEEP_INL
#else
#define PUZZLEBENCH_MAZE_SWEEP_INL
#endif

#include <algorithm>

#include "puzzlebench/core/maze/variants/fast/fill-inl.hpp"
#include "puzzlebench/core/maze/variants/fast/kernels.hpp"

HWY_BEFORE_NAMESPACE();
namespace puzzlebench::maze::HWY_NAMESPACE {

/// Proves the answer of those among some small mazes of one side, a lane for each, that have a
/// direct path. It is the table of runs.hpp for runs of one layer and no step back.
inline void sweep_vector(std::span<const Layers> mazes, std::span<Outcome<Stacking>> outcomes) {
  using L = Lanes<Narrow>;
  assert(!mazes.empty() && mazes.size() <= L::count && outcomes.size() == mazes.size());
  std::array<std::array<Narrow, L::count>, Plates<Narrow>::kMost> open{};
  for (std::size_t lane = 0; lane < mazes.size(); ++lane) {
    const Plates<Narrow> plates(mazes[lane]);
    for (std::size_t plate = 0; plate < open.size(); ++plate) {
      open[plate][lane] = plates.open[plate];
    }
  }
  const int side = mazes[0].side;
  const int lower_levels = side - side / 2;
  std::array<L::Vector, Grid<Narrow>::kSets> exits;
  exits[0] = L::all(Grid<Narrow>::kEntrance);
  std::uint64_t slides = 0;
  for (int levels = 1; levels <= lower_levels; ++levels) {
    // Turning an odd cube over gives its middle layer a half turn.
    const int turns = 2 * levels > side ? kHalfTurn : kTurns;
    for (const LayerSet set : layer_sets(side, levels)) {
      L::Vector cells = L::zero();
      for (LayerSet rest = set; rest != 0; rest &= rest - 1) {
        const int layer = std::countr_zero(rest);
        for (const auto& plate : std::span(&open[std::size_t{kTurns} * layer], turns)) {
          cells = cells | Moves<Narrow>::slide(exits[set ^ 1U << layer], L::load(plate.data()));
        }
        slides += turns;
      }
      exits[set] = cells;
    }
  }
  L::Vector crossings = L::zero();
  for (const LayerSet set : layer_sets(side, lower_levels)) {
    const L::Vector from_exit = Moves<Narrow>::half_turned(exits[set ^ ((1U << side) - 1)], side);
    crossings = OrAnd(crossings, exits[set], from_exit);
  }
  const auto out = L::nonzero(crossings);
  for (std::uint64_t lanes = L::bits(out); lanes != 0; lanes &= lanes - 1) {
    outcomes[std::countr_zero(lanes)] = {direct_length(side), true, slides};
  }
}

inline void sweep(std::span<const Layers> mazes, std::span<Outcome<Stacking>> outcomes) {
  for (std::size_t first = 0, end = 0; first < mazes.size(); first = end) {
    const std::size_t full = std::min(mazes.size(), first + Lanes<Narrow>::count);
    while (end < full && mazes[end].side == mazes[first].side) ++end;
    if (mazes[first].side > Grid<Narrow>::kLargestSide) continue;
    sweep_vector(mazes.subspan(first, end - first), outcomes.subspan(first, end - first));
  }
}

}  // namespace puzzlebench::maze::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
