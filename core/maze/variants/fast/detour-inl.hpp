// Included once for each vector target.
#if defined(PUZZLEBENCH_MAZE_DETOUR_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef PUZZLEBENCH_MAZE_DETOUR_INL
#undef PUZZLEBENCH_MAZE_DETOUR_INL
#else
#define PUZZLEBENCH_MAZE_DETOUR_INL
#endif

#include <optional>

#include "puzzlebench/core/maze/variants/fast/direct-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace puzzlebench::maze::HWY_NAMESPACE {

/// Finds a walk with one step back, which has 3(n-1) + 2 moves, if any stacking has one.
///
/// Such a walk is direct up to the one or two layers that hold that step, and direct after them, so
/// the table of direct paths serves both ends. Turning the cube over swaps the ends, so the first
/// can be taken to be the shorter.
template <int N>
class Detours {
 public:
  using L = LanesFor<N>;
  using V = typename L::Vector;
  using Word = typename Grid<N>::Word;

  Detours(const Plates<N>& plates, DirectPaths<N>& direct) : plates_(plates), direct_(direct) {}

  [[nodiscard]] HWY_FLATTEN std::optional<Stack<N>> find() {
    direct_.complete();
    for (LayerSet used = 0; used < kAllLayers<N>; ++used) {
      if (2 * std::popcount(used) >= N || !step_back(used, direct_.exits(used))) continue;
      // One of the entries works alone, and that tells how to stack the layers below.
      for (Word rest = direct_.exits(used);; rest &= rest - 1) {
        const Word entry = rest & -rest;
        if (const auto above = step_back(used, entry)) return direct_.trace(used, entry) | *above;
      }
    }
    return std::nullopt;
  }

  [[nodiscard]] std::uint64_t work() const { return work_; }

 private:
  using PerPlate = typename DirectPaths<N>::PerPlate;

  /// The levels above `used` of a cube in which the step back comes right after those layers.
  [[nodiscard]] std::optional<Stack<N>> step_back(LayerSet used, Word entries) {
    if (entries == 0) return std::nullopt;
    const PerPlate before = direct_.slide_all(entries);
    const auto within_layer = [&](std::size_t first, V /*open*/)
                                  HWY_ATTR { return Moves<N>::around(L::load(&before[first])); };
    if (const auto above = finish(used, direct_.slide_each(within_layer))) return above;

    for (unsigned plate = 0; plate < Plates<N>::kCount; ++plate) {
      const LayerSet with_plate = used | 1U << plate / kTurns;
      if (with_plate == used || before[plate] == 0) continue;
      // Up into the next plate, back down into this one, and up again.
      const auto between_layers = [&](std::size_t /*first*/, V open) HWY_ATTR {
        const V upstairs = Moves<N>::slide(L::all(before[plate]), open);
        return Moves<N>::slide(upstairs, L::all(plates_.open[plate]));
      };
      if (const auto above = finish(with_plate, direct_.slide_each(between_layers))) {
        return *above | Stack<N>{plate} << kPlateBits * std::popcount(used);
      }
    }
    return std::nullopt;
  }

  /// The levels above `used` of a cube in which a walk that has `reached` these cells of the next
  /// plate goes on directly to the exit.
  [[nodiscard]] HWY_INLINE std::optional<Stack<N>> finish(LayerSet used, const PerPlate& reached) {
    for (LayerSet rest = kAllLayers<N> ^ used; rest != 0; rest &= rest - 1) {
      const int layer = std::countr_zero(rest);
      const LayerSet upper = kAllLayers<N> ^ used ^ 1U << layer;
      const Word onward = Grid<N>::half_turned(direct_.exits(upper));
      work_ += kTurns;
      if ((DirectPaths<N>::in_any_turn(reached, layer) & onward) == 0) continue;
      unsigned plate = kTurns * layer;
      while ((reached[plate] & onward) == 0) ++plate;
      const Stack<N> top = direct_.trace(upper, Grid<N>::half_turned(reached[plate]));
      return Stack<N>{plate} << kPlateBits * std::popcount(used) |
             turned_over<N>(top, std::popcount(upper));
    }
    return std::nullopt;
  }

  const Plates<N>& plates_;
  DirectPaths<N>& direct_;
  std::uint64_t work_ = 0;
};

}  // namespace puzzlebench::maze::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
