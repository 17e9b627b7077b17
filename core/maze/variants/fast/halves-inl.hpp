// Included once for each vector target.
#if defined(PUZZLEBENCH_MAZE_HALVES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef PUZZLEBENCH_MAZE_HALVES_INL
#undef PUZZLEBENCH_MAZE_HALVES_INL
#else
#define PUZZLEBENCH_MAZE_HALVES_INL
#endif

#include <memory>

#include "puzzlebench/core/maze/variants/fast/fill-inl.hpp"
#include "puzzlebench/core/maze/variants/fast/ideas.hpp"

HWY_BEFORE_NAMESPACE();
namespace puzzlebench::maze::HWY_NAMESPACE {

/// Every stack of up to half the layers that a path from the entrance can climb, by set of layers.
///
/// A path arrives in a level for the first time from a cell that it reached within the levels
/// below. So a plate that is closed over all such cells ends the stack, whatever comes above it.
template <int N>
class Halves {
 public:
  using L = LanesFor<N>;
  using Word = typename Grid<N>::Word;

  struct Range {
    std::uint32_t begin = 0;
    std::uint32_t end = 0;

    [[nodiscard]] std::size_t size() const { return end - begin; }
  };

  /// Arrays with an element for each stack. A whole vector may be read past the last.
  struct Table {
    using Words = Word[];  // NOLINT(modernize-avoid-c-arrays): a vector would fill itself with 0.

    std::unique_ptr<Words> storage;
    Stack<N>* stacks = nullptr;
    Word* reach = nullptr;       ///< The cells of the top level that the entrance reaches.
    Word* facing = nullptr;      ///< The top level's open cells, as the other half sees them.
    Stack<N>* on_top = nullptr;  ///< The stack turned over, as the upper half of a cube.
    std::size_t size = 0;

    void allocate(std::size_t capacity) {
      capacity += L::count;
      storage = std::make_unique_for_overwrite<Words>(4 * capacity);
      stacks = storage.get();
      reach = stacks + capacity;
      facing = reach + capacity;
      on_top = facing + capacity;
    }
  };

  Halves(const Plates<N>& plates, Ideas ideas) : plates_(plates), ideas_(ideas) {
    for (int layer = 0; layer < N; ++layer) {
      turns_[layer] = ideas.distinct ? plates.distinct_turns(layer) : kTurns;
    }
    Table& empty = tables_[0];
    empty.allocate(1);
    empty.stacks[0] = 0;
    empty.reach[0] = Grid<N>::kEntrance;
    empty.size = ranges_[0].end = 1;
    build<1>();
  }

  [[nodiscard]] const Table& lower() const { return tables_[kLowerLevels<N>]; }
  [[nodiscard]] const Table& upper() const { return tables_[kUpperLevels<N>]; }

  /// Where the stacks of these layers are, in the table of their height.
  [[nodiscard]] Range range_of(LayerSet set) const { return ranges_[set]; }

  /// The upper halves to try on a lower half of these layers.
  [[nodiscard]] Range uppers_for(LayerSet lower) const {
    const LayerSet upper = kAllLayers<N> ^ lower;
    return N % 2 == 1 || may_be_upper(upper, 0) ? ranges_[upper] : Range{};
  }

  [[nodiscard]] std::uint64_t work() const {
    std::uint64_t stacks = 0;
    for (int levels = 1; levels <= kUpperLevels<N>; ++levels) stacks += tables_[levels].size;
    return stacks;
  }

 private:
  /// Of a cube and the same one turned over, the one to try has its lowest-numbered layer in the
  /// lower half. The middle layer of an odd cube stays in the middle, so it does not count.
  [[nodiscard]] bool may_be_upper(LayerSet set, int last_layer) const {
    const LayerSet middle = N % 2 == 1 ? 1U << last_layer : 0;
    const LayerSet deciding = middle == 1 ? 2 : 1;
    return !ideas_.turn_over || (set & deciding) == 0;
  }

  template <int Levels>
  void build() {
    Table& table = tables_[Levels];
    table.allocate(tables_[Levels - 1].size * kTurns * (N - Levels + 1));
    for (const LayerSet set : kLayerSets<N, Levels>) {
      ranges_[set].begin = static_cast<std::uint32_t>(table.size);
      for (LayerSet rest = set; rest != 0; rest &= rest - 1) {
        const int layer = std::countr_zero(rest);
        if (Levels <= kLowerLevels<N> || may_be_upper(set, layer)) put_on_top<Levels>(set, layer);
      }
      ranges_[set].end = static_cast<std::uint32_t>(table.size);
    }
    flood<Levels>();
    if constexpr (Levels < kUpperLevels<N>) build<Levels + 1>();
  }

  /// Adds the stacks of `set` whose top is `layer`.
  template <int Levels>
  HWY_INLINE void put_on_top(LayerSet set, int layer) {
    const Table& below = tables_[Levels - 1];
    const Range range = ranges_[set ^ 1U << layer];
    std::array<Word, kTurns> open;
    for (int turn = 0; turn < kTurns; ++turn) {
      open[turn] = turn < turns_[layer] ? plates_.open[kTurns * layer + turn] : 0;
    }
    Stack<N>* const stacks = tables_[Levels].stacks;
    std::size_t size = tables_[Levels].size;
    for (std::size_t index = range.begin; index < range.end; ++index) {
      const Stack<N> stack = below.stacks[index];
      const Word reach = below.reach[index];
      for (int turn = 0; turn < kTurns; ++turn) {
        stacks[size] = stack | static_cast<Word>(kTurns * layer + turn)
                                   << kPlateBits * (Levels - 1);
        size += (reach & open[turn]) != 0 ? 1 : 0;
      }
    }
    tables_[Levels].size = size;
  }

  template <int Levels>
  HWY_FLATTEN void flood() {
    const Table& table = tables_[Levels];
    L::store(L::zero(), table.stacks + table.size);
    for (std::size_t first = 0; first < table.size; first += L::count) {
      const auto stacks = L::load(table.stacks + first);
      Flood<N, Levels> flood(plates_, stacks, L::first(table.size - first));
      if (ideas_.reach) flood.fill();
      L::store(ideas_.reach ? flood.top() : L::all(~Word{0}), table.reach + first);
      if constexpr (Levels >= kLowerLevels<N>) {
        auto on_top = L::zero();
        auto plate = L::zero();
        for (int level = 0; level < Levels; ++level) {
          plate =
              (ShiftRightSame(stacks, kPlateBits * level) & L::all(kPlateMask)) ^ L::all(kHalfTurn);
          on_top = on_top | ShiftLeftSame(plate, kPlateBits * (N - 1 - level));
        }
        L::store(on_top, table.on_top + first);
        L::store(L::template look_up_among<Plates<N>::kCount>(plates_.open.data(), plate),
                 table.facing + first);
      }
    }
  }

  const Plates<N>& plates_;
  Ideas ideas_;
  std::array<int, N> turns_{};
  std::array<Table, kUpperLevels<N> + 1> tables_;
  std::array<Range, 1U << N> ranges_{};
};

}  // namespace puzzlebench::maze::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
