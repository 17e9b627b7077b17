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

template <int N>
using LanesFor = puzzlebench::HWY_NAMESPACE::Lanes<typename Grid<N>::Word>;

/// Moves within a layer, with a layer in each lane. plates.hpp has the layout of the bits.
template <int N>
struct Moves {
  using L = LanesFor<N>;
  using V = typename L::Vector;
  static constexpr int kStride = Grid<N>::kStride;

  /// Without the last column, where there is no spare bit to catch what leaves it.
  static HWY_INLINE V trimmed(V cells) {
    if constexpr (Grid<N>::kHasSpare) {
      return cells;
    } else {
      return cells & L::all(0x7F7F'7F7F'7F7F'7F7F);
    }
  }

  /// The cells one step from `cells`, and perhaps some bits that are no cells.
  static HWY_INLINE V around(V cells) {
    const V right = trimmed(cells) + trimmed(cells);
    const V left = trimmed(hn::ShiftRight<1>(cells));
    return Or3(right, left, hn::ShiftLeft<kStride>(cells)) | hn::ShiftRight<kStride>(cells);
  }

  /// The open cells reached from `cells` by steps to the right. A carry runs along each row.
  static HWY_INLINE V run_right(V cells, V open) {
    const V track = trimmed(open);
    return OrAnd(cells, (track + trimmed(cells)) ^ track, open);
  }

  /// The open cells reached from those among `cells` by steps right and down.
  static HWY_INLINE V slide(V cells, V open) {
    cells = run_right(cells & open, open);
    HWY_UNROLL(8)
    for (int row = 1; row < N; ++row) {
      cells = run_right(OrAnd(cells, hn::ShiftLeft<kStride>(cells), open), open);
    }
    return cells;
  }
};

/// A breadth-first search from the entrance, with a stack of `Levels` plates in each lane.
template <int N, int Levels>
class Flood {
 public:
  using L = LanesFor<N>;
  using V = typename L::Vector;

  /// Lanes outside `live` reach nothing.
  HWY_INLINE Flood(const Plates<N>& plates, V stacks, typename L::Mask live) {
    HWY_UNROLL(8)
    for (int level = 0; level < Levels; ++level) {
      const V plate = ShiftRightSame(stacks, kPlateBits * level) & L::all(kPlateMask);
      open_[level] = L::template look_up_among<Plates<N>::kCount>(plates.open.data(), plate);
      reached_[level] = L::zero();
    }
    reached_[0] = IfThenElseZero(live, open_[0] & L::all(Grid<N>::kEntrance));
  }

  /// The cells reached in the top level.
  [[nodiscard]] HWY_INLINE V top() const { return reached_[Levels - 1]; }

  /// Goes exactly one move further. Returns what is not zero in the lanes that reach a new cell.
  HWY_INLINE V step() { return advance<true>(); }

  /// Goes on until nothing new is reached. It takes short cuts, so it tells nothing of distance.
  HWY_INLINE void fill() {
    while (L::any(advance<false>())) advance<false>();
  }

 private:
  template <bool OneMove>
  HWY_INLINE V advance() {
    V below = L::zero();
    V fresh = L::zero();
    HWY_UNROLL(8)
    for (int level = 0; level < Levels; ++level) {
      const V before = reached_[level];
      const V above = level + 1 < Levels ? reached_[level + 1] : L::zero();
      const V moved = OrAnd(before, Or3(Moves<N>::around(before), below, above), open_[level]);
      const V now = OneMove ? moved : Moves<N>::run_right(moved, open_[level]);
      fresh = fresh | (now ^ before);
      reached_[level] = now;
      below = OneMove ? before : now;
    }
    return fresh;
  }

  std::array<V, Levels> open_;
  std::array<V, Levels> reached_;
};

}  // namespace puzzlebench::maze::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
