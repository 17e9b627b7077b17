// Included once for each vector target.
#if defined(PUZZLEBENCH_MAZE_JOIN_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef PUZZLEBENCH_MAZE_JOIN_INL
#undef PUZZLEBENCH_MAZE_JOIN_INL
#else
#define PUZZLEBENCH_MAZE_JOIN_INL
#endif

#include "puzzlebench/core/maze/variants/fast/halves-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace puzzlebench::maze::HWY_NAMESPACE {

/// Puts upper halves on lower ones, and measures the cubes that may hold a path.
template <int N>
class Joiner {
 public:
  using L = LanesFor<N>;
  using V = typename L::Vector;
  using Range = typename Halves<N>::Range;

  Joiner(const Plates<N>& plates, const Halves<N>& halves, Ideas ideas, Search<Stacking>& search)
      : plates_(plates), halves_(halves), ideas_(ideas), search_(search), work_(search) {}

  /// Joins one lower half with a range of upper ones. A path must cross the seam for a first time
  /// from below and, walked backwards, for a first time from above. So each half's own reach must
  /// meet an open cell of the other.
  HWY_INLINE void join(std::size_t lower_index, Range uppers) {
    const auto& lower = halves_.lower();
    const auto& upper = halves_.upper();
    const V stack = L::all(lower.stacks[lower_index]);
    const V reach = L::all(lower.reach[lower_index]);
    const V facing = L::all(lower.facing[lower_index]);
    for (std::size_t first = uppers.begin; first < uppers.end; first += L::count) {
      const auto meet = And(L::nonzero(reach & L::load(upper.facing + first)),
                            L::nonzero(facing & L::load(upper.reach + first)));
      const auto chosen = And(meet, L::first(uppers.end - first));
      puzzlebench::HWY_NAMESPACE::Squeeze<Stack<N>>(chosen).store(
          stack | L::load(upper.on_top + first), &waiting_[count_]);
      count_ += L::how_many(chosen);
      if (count_ >= kBacklog) flush();
    }
  }

  /// Measures every cube that is still waiting.
  HWY_NOINLINE void flush() {
    for (std::size_t first = 0; first < count_ && !search_.stopped(); first += L::count) {
      measure(L::load(&waiting_[first]), L::first(count_ - first));
      work_.add(std::min(L::count, count_ - first));
    }
    count_ = 0;
  }

 private:
  static constexpr std::size_t kBacklog = 256;

  /// A BFS in each lane, until the first finds the exit. Every path has the parity of 3(n-1).
  HWY_FLATTEN void measure(V stacks, typename L::Mask live) {
    const int to_beat = ideas_.bound ? search_.best() : SearchState::kUnsolved;
    Flood<N, N> flood(plates_, stacks, live);
    int moves = direct_length(N) % 2;
    if (moves == 1) flood.step();
    for (moves += 2; moves < to_beat; moves += 2) {
      flood.step();
      if (!L::any(flood.step())) return;
      if (const auto out = TestBit(flood.top(), L::all(Grid<N>::kExit)); L::any(out)) {
        const Stack<N> stack = L::to_array(stacks)[std::countr_zero(L::bits(out))];
        return search_.offer(moves, to_stacking<N>(stack));
      }
    }
  }

  const Plates<N>& plates_;
  const Halves<N>& halves_;
  Ideas ideas_;
  Search<Stacking>& search_;
  WorkMeter work_;
  std::array<Stack<N>, kBacklog + 2 * L::count> waiting_{};
  std::size_t count_ = 0;
};

}  // namespace puzzlebench::maze::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
