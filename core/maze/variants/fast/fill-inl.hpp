// Included once for each vector target.
#if defined(PUZZLEBENCH_MAZE_FILL_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef PUZZLEBENCH_MAZE_FILL_INL
#undef PUZZLEBENCH_MAZE_FILL_INL
#else
#define PUZZLEBENCH_MAZE_FILL_INL
#endif

#include "puzzlebench/core/maze/variants/fast/plates.hpp"
#include "puzzlebench/core/simd/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace puzzlebench::maze::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using puzzlebench::HWY_NAMESPACE::Lanes;
using puzzlebench::HWY_NAMESPACE::Squeeze;

/// Moves within a layer, with a layer in each lane. plates.hpp has the layout of the bits.
template <class Word>
struct Moves {
  using L = Lanes<Word>;
  using V = typename L::Vector;
  static constexpr int kStride = Grid<Word>::kStride;

  static HWY_INLINE V plate_at(V stacks, int level) {
    return ShiftRightSame(stacks, kPlateBits * level) & L::all(kPlateMask);
  }

  /// The open cells of the plate at this level of each stack.
  static HWY_INLINE V open_at(const Plates<Word>& plates, V stacks, int level) {
    return L::template look_up_among<Plates<Word>::kMost>(plates.open.data(),
                                                          plate_at(stacks, level));
  }

  /// Reverses the bits, by swapping ever wider groups of them.
  static HWY_INLINE V half_turned(V cells, int side) {
    constexpr int kBits = 8 * sizeof(Word);
    HWY_UNROLL(6)
    for (int width = 1; width < kBits; width *= 2) {
      const V low = L::all(~Word{0} / ((Word{1} << width) + 1));
      cells = ShiftLeftSame(cells & low, width) | (ShiftRightSame(cells, width) & low);
    }
    return ShiftRightSame(cells, kBits - 1 - (side - 1) * (kStride + 1));
  }

  /// Makes each row a column: the cell at (row, column) goes to (column, side - 1 - row).
  static HWY_INLINE V quarter_turned(V cells, int side) {
    V turned = L::zero();
    for (int row = 0; row < side; ++row, cells = hn::ShiftRight<kStride>(cells)) {
      turned = turned + turned;
      HWY_UNROLL(8)
      for (int column = 0; column < Grid<Word>::kLargestSide; ++column) {
        turned = OrAnd(turned, ShiftLeftSame(cells, (kStride - 1) * column),
                       L::all(Grid<Word>::at(column, 0)));
      }
    }
    return turned;
  }

  /// The cells one step left or up from `cells`, and perhaps some bits that are no cells.
  static HWY_INLINE V back(V cells) {
    return trimmed(hn::ShiftRight<1>(cells)) | hn::ShiftRight<kStride>(cells);
  }

  /// Like back(), but for a step in any direction.
  static HWY_INLINE V around(V cells) {
    return Or3(add_rows(cells, cells), hn::ShiftLeft<kStride>(cells), back(cells));
  }

  /// The open cells reached from `cells` by steps to the right. A carry runs along each row.
  static HWY_INLINE V run_right(V cells, V open) {
    return OrAnd(cells, add_rows(open, cells) ^ open, open);
  }

  /// The open cells reached from those among `cells` by steps right and down.
  static HWY_INLINE V slide(V cells, V open) {
    cells = run_right(cells & open, open);
    HWY_UNROLL(8)
    for (int row = 1; row < Grid<Word>::kLargestSide; ++row) {
      cells = run_right(OrAnd(cells, hn::ShiftLeft<kStride>(cells), open), open);
    }
    return cells;
  }

  /// Adds to `cells`, which must be open, at least all that is one step on, and the open ones among
  /// `entries`.
  static HWY_INLINE V hurry(V cells, V open, V entries = L::zero()) {
    const V stepped = Or3(back(cells), hn::ShiftLeft<kStride>(cells), entries);
    return run_right(OrAnd(cells, stepped, open), open);
  }

  /// The open cells that are connected to `cells`, which must be open.
  static HWY_INLINE V fill(V cells, V open) {
    for (cells = hurry(cells, open);;) {
      const V before = hurry(cells, open);
      cells = hurry(before, open);
      if (!L::any(cells ^ before)) return cells;
    }
  }

 private:
  /// Clears the last column, if rows have no spare bit to catch what a shift carries out of them.
  static HWY_INLINE V trimmed(V cells) {
    if constexpr (Grid<Word>::kHasSpare) {
      return cells;
    } else {
      return cells & L::all(0x7F7F'7F7F'7F7F'7F7F);
    }
  }

  /// A sum in which no carry passes from a row to the next.
  static HWY_INLINE V add_rows(V first, V second) {
    if constexpr (Grid<Word>::kHasSpare) {
      return first + second;
    } else if constexpr (L::count == 1) {
      return (trimmed(first) + trimmed(second)) ^ first ^ second ^ trimmed(first ^ second);
    } else {
      const hn::Repartition<std::uint8_t, typename L::Tag> rows;
      return hn::BitCast(L::tag, hn::BitCast(rows, first) + hn::BitCast(rows, second));
    }
  }
};

/// A search through a stack of `Levels` plates in each lane.
template <class Word, int Levels>
struct Flood {
  using L = Lanes<Word>;
  using V = typename L::Vector;

  using Cells = std::array<V, Levels>;

  Cells open;
  Cells reached;

  /// Takes the levels `first`, `first + step` and so on of each stack. Nothing is reached yet.
  HWY_INLINE Flood(const Plates<Word>& plates, V stacks, int first = 0, int step = 1) {
    HWY_UNROLL(8)
    for (int level = 0; level < Levels; ++level) {
      open[level] = Moves<Word>::open_at(plates, stacks, first + step * level);
      reached[level] = L::zero();
    }
  }

  /// Starts in `Level` from `cells`, which is all that the levels below it reach by themselves in
  /// their top one. Nothing new lies behind those, so they are closed.
  template <int Level>
  HWY_INLINE void enter(V cells) {
    reached[Level] = cells & open[Level];
    if constexpr (Level > 0) open[Level - 1] = AndNot(cells, open[Level - 1]);
  }

  /// The open cells that are exactly one move from one of `cells`.
  [[nodiscard]] HWY_INLINE Cells neighbours(const Cells& cells) const {
    Cells next;
    HWY_UNROLL(8)
    for (int level = 0; level < Levels; ++level) {
      next[level] =
          Or3(Moves<Word>::around(cells[level]), below(cells, level), above(cells, level)) &
          open[level];
    }
    return next;
  }

  /// Floods down the stack and up again. Cells may advance by several moves, so this says nothing
  /// of distance. The result is zero in the lanes that can reach nothing more.
  HWY_INLINE V round() {
    HWY_UNROLL(8)
    for (int level = Levels - 1; level >= 0; --level) hurry(level);
    V fresh = L::zero();
    HWY_UNROLL(8)
    for (int level = 0; level < Levels; ++level) fresh = fresh | hurry(level);
    return fresh;
  }

  HWY_INLINE void fill() {
    while (L::any(round())) {
    }
  }

 private:
  static HWY_INLINE V below(const Cells& cells, int level) {
    return level > 0 ? cells[level - 1] : L::zero();
  }
  static HWY_INLINE V above(const Cells& cells, int level) {
    return level + 1 < Levels ? cells[level + 1] : L::zero();
  }

  /// Goes at least one move further in one level, and returns the new cells.
  HWY_INLINE V hurry(int level) {
    const V before = reached[level];
    reached[level] =
        Moves<Word>::hurry(before, open[level], below(reached, level) | above(reached, level));
    return reached[level] ^ before;
  }
};

/// Calls `kernel` with `levels` as a constant, so that a stack can stay in registers.
template <int Least, int Most>
HWY_INLINE void with_levels(int levels, const auto& kernel) {
  assert(levels >= Least && levels <= Most);
  if constexpr (Least < Most) {
    if (levels > Least) return with_levels<Least + 1, Most>(levels, kernel);
  }
  kernel(std::integral_constant<int, Least>{});
}

}  // namespace puzzlebench::maze::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
