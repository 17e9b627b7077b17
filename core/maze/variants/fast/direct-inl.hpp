// Included once for each vector target.
#if defined(PUZZLEBENCH_MAZE_DIRECT_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef PUZZLEBENCH_MAZE_DIRECT_INL
#undef PUZZLEBENCH_MAZE_DIRECT_INL
#else
#define PUZZLEBENCH_MAZE_DIRECT_INL
#endif

#include <optional>

#include "puzzlebench/core/maze/variants/fast/fill-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace puzzlebench::maze::HWY_NAMESPACE {

/// Finds a path of 3(n-1), if any stacking has one, without trying stackings.
///
/// Such a path never steps back, so it never returns to a layer. What can follow it then depends
/// only on the cell where it leaves, and on which layers are used up, not on their order or turns.
/// That allows dynamic programming over sets of layers. Turning the cube over makes the same table
/// serve the upper half, so only sets of up to half the layers are needed.
template <int N>
class DirectPaths {
 public:
  using L = LanesFor<N>;
  using V = typename L::Vector;
  using Word = typename Grid<N>::Word;
  using PerPlate = decltype(Plates<N>::open);

  explicit DirectPaths(const Plates<N>& plates) : plates_(plates) {
    exits_[0] = Grid<N>::kEntrance;
    extend_sets<0, kUpperLevels<N>>();
  }

  /// The layers of the lower half of a cube that has a direct path.
  [[nodiscard]] std::optional<LayerSet> find() const {
    for (const LayerSet lower : kLayerSets<N, kLowerLevels<N>>) {
      if (crossings(lower) != 0) return lower;
    }
    return std::nullopt;
  }

  /// A stack that has a direct path, from what find() returned.
  [[nodiscard]] Stack<N> stack_from(LayerSet lower) const {
    const Word crossing = std::bit_floor(crossings(lower));
    const Stack<N> upper = trace(kAllLayers<N> ^ lower, Grid<N>::half_turned(crossing));
    return trace(lower, crossing) | turned_over<N>(upper, kUpperLevels<N>);
  }

  [[nodiscard]] std::uint64_t work() const { return work_; }

  // What Detours builds on.

  /// Extends the table from half of the layers to all but one.
  void complete() { extend_sets<kUpperLevels<N>, N - 1>(); }
  [[nodiscard]] Word exits(LayerSet used) const { return exits_[used]; }

  /// For every plate, the cells that a direct path reaches after it enters at one of `entries`.
  [[nodiscard]] HWY_INLINE PerPlate slide_all(Word entries) const {
    return slide_each([&](std::size_t /*first*/, V /*open*/) HWY_ATTR { return L::all(entries); });
  }

  /// The same, with entries of its own for each plate.
  [[nodiscard]] HWY_INLINE PerPlate slide_each(const auto& entries_at) const {
    PerPlate reached;
    HWY_UNROLL(4)
    for (std::size_t first = 0; first < Plates<N>::kCount; first += L::count) {
      const auto open = L::load(&plates_.open[first]);
      L::store(Moves<N>::slide(entries_at(first, open), open), &reached[first]);
    }
    return reached;
  }

  static HWY_INLINE Word in_any_turn(const PerPlate& cells, int layer) {
    const Word* turns = &cells[kTurns * layer];
    return turns[0] | turns[1] | turns[2] | turns[3];
  }

  /// A stack of the layers `used` in which a direct path leaves at one of `goals`.
  [[nodiscard]] HWY_NOINLINE Stack<N> trace(LayerSet used, Word goals) const {
    if (used == 0) return 0;
    // Sliding on the half-turned plate is sliding backwards.
    const PerPlate backwards = slide_all(Grid<N>::half_turned(goals));
    for (unsigned plate = 0;; ++plate) {
      const LayerSet before = used & ~(1U << plate / kTurns);
      const Word entries = exits_[before] & Grid<N>::half_turned(backwards[plate ^ kHalfTurn]);
      if (before != used && entries != 0) {
        return trace(before, entries) | Stack<N>{plate} << kPlateBits * std::popcount(before);
      }
    }
  }

 private:
  /// Fills the table for the sets of more than `Size` layers, up to `Most`.
  template <int Size, int Most>
  HWY_INLINE void extend_sets() {
    if constexpr (Size < Most) {
      for (const LayerSet used : kLayerSets<N, Size>) {
        const PerPlate reached = slide_all(exits_[used]);
        for (LayerSet rest = kAllLayers<N> ^ used; rest != 0; rest &= rest - 1) {
          const int layer = std::countr_zero(rest);
          exits_[used | 1U << layer] |= in_any_turn(reached, layer);
        }
        work_ += std::uint64_t{kTurns} * (N - Size);
      }
      extend_sets<Size + 1, Most>();
    }
  }

  /// The cells at which a direct path can pass from these layers to the others.
  [[nodiscard]] Word crossings(LayerSet lower) const {
    return exits_[lower] & Grid<N>::half_turned(exits_[kAllLayers<N> ^ lower]);
  }

  const Plates<N>& plates_;
  /// For each set of layers, the cells at which a direct path through all of them can leave.
  std::array<Word, 1U << N> exits_{};
  std::uint64_t work_ = 0;
};

}  // namespace puzzlebench::maze::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
