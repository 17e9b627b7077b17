// Included once for each vector target.
#if defined(PUZZLEBENCH_BRICKS_LINES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef PUZZLEBENCH_BRICKS_LINES_INL
#undef PUZZLEBENCH_BRICKS_LINES_INL
#else
#define PUZZLEBENCH_BRICKS_LINES_INL
#endif

#include <bit>
#include <span>
#include <tuple>

#include "puzzlebench/core/bricks/variants/fast/kernels.hpp"
#include "puzzlebench/core/bricks/variants/fast/node-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace puzzlebench::bricks::HWY_NAMESPACE {

/// The best line of each board that is being searched, as the lanes see them.
class BestLines {
 public:
  explicit BestLines(const Frontier& frontier)
      : lines_(frontier.lines), break_ties_(frontier.break_ties) {}

  [[nodiscard]] bool one_board() const { return lines_.size() == 1; }

  /// A line is of interest if it leaves fewer bricks than this.
  [[nodiscard]] HWY_INLINE V to_beat(V owner, Mask live) const {
    const V slack = L::all(break_ties_ ? 1 : 0);
    if (one_board()) return L::all(lines_[0].left) + slack;
    static_assert(sizeof(BestLine) == 4 * sizeof(Word));
    assert(!L::any(And(live, L::all(lines_.size() - 1) < owner)));
    return L::look_up(&lines_[0].left, IfThenElseZero(live, hn::ShiftLeft<2>(owner))) + slack;
  }

  /// Keeps the lines that beat their board's best when their spare shots take a brick each.
  HWY_INLINE void offer(const auto& node, V bricks, Mask live) {
    const auto lefts = L::to_array(IfThenElseZero(node.shots() < bricks, bricks - node.shots()));
    const auto owners = L::to_array(node.owner());
    const auto paths = L::to_array(node.path);
    const auto moves = L::to_array(node.moves());
    for (Word lanes = L::bits(live); lanes != 0; lanes &= lanes - 1) {
      const int lane = std::countr_zero(lanes);
      BestLine& best = lines_[owners[lane]];
      const bool earlier =
          break_ties_ && std::tie(paths[lane], moves[lane]) < std::tie(best.path, best.moves);
      // This avoids a branch, which the processor could not predict.
      const Word better = Word{0} - static_cast<Word>(lefts[lane] < best.left + (earlier ? 1 : 0));
      best.path ^= (best.path ^ paths[lane]) & better;
      best.moves ^= (best.moves ^ moves[lane]) & better;
      best.left ^= (best.left ^ lefts[lane]) & better;
    }
  }

  HWY_INLINE void count_blasts(V owner, Mask live) {
    if (one_board()) {
      lines_[0].blasts += L::how_many(live);
      return;
    }
    const auto owners = L::to_array(IfThenElseZero(live, owner));
    const auto blasts = L::to_array(IfThenElseZero(live, L::all(1)));
    for (std::size_t lane = 0; lane < L::count; ++lane) lines_[owners[lane]].blasts += blasts[lane];
  }

 private:
  std::span<BestLine> lines_;
  bool break_ties_;
};

}  // namespace puzzlebench::bricks::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
