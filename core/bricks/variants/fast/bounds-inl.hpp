// Included once for each vector target.
#if defined(PUZZLEBENCH_BRICKS_BOUNDS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef PUZZLEBENCH_BRICKS_BOUNDS_INL
#undef PUZZLEBENCH_BRICKS_BOUNDS_INL
#else
#define PUZZLEBENCH_BRICKS_BOUNDS_INL
#endif

#include "puzzlebench/core/bricks/variants/fast/lines-inl.hpp"

// Lower bounds on the bricks that a node's lines leave. Both play many lines at once.

HWY_BEFORE_NAMESPACE();
namespace puzzlebench::bricks::HWY_NAMESPACE {

/// Volley: all the last moves at once remove every brick that one of them would. Drops them if that
/// leaves no fewer bricks than `best`.
template <int Words, int Power>
HWY_INLINE void fire_volley(Node<Words, Power>& node, V best, BestLines& lines) {
  const Cells<Words> bricks = node.position.bricks();
  const Columns last_moves = node.last_moves();
  const Cells<Words> dug = (bricks - node.before_last_shot().down()) & Cells<Words>::in(last_moves);
  const Cells<Words> hit = node.position.bombs().blast(dug);
  lines.count_blasts(node.owner(), L::nonzero(last_moves));
  node.drop(IfThenZeroElse((bricks - hit).count() < best, last_moves));
}

/// With more shots, erosion reaches so far that it seldom rules a node out.
inline constexpr Word kMostErodedShots = 4;

/// Erosion: returns the lanes in which no line that obeys one-order leaves fewer bricks than
/// `best`.
///
/// It follows all those lines together, shot by shot. A brick is firm while no line can have
/// removed or moved it. The cells above a column's firm bricks are loose, and are taken to be hit.
///
/// - A shot hits a loose cell, or the top firm brick of a column. That needs a move which one-order
///   allows, and which has a stopper to end at within the shots.
/// - Bombs only fall, so a loose cell holds one only if one as strong was at or above it.
/// - So one blast from all those cells, through all those bombs, covers what any line's shot hits.
///   A line that stops there leaves the other firm bricks, less one for each spare shot.
/// - One-order keeps a move barred for as long as it lies wholly to the left of all loose bricks.
template <int Words, int Power>
HWY_INLINE Mask erode(const Node<Words, Power>& node, Mask live, V best, BestLines& lines) {
  using Set = Cells<Words>;
  const Set bricks = node.position.bricks();
  const Set stoppers = node.stoppers();
  auto bombs = node.position.bombs();
  Margins margins = node.margins;
  Columns allowed = node.pending();
  Set firm = bricks;
  V shots = node.shots();

  // With one shot, the volley has already done as much.
  Mask undecided = And(live, And(L::all(1) < shots, shots < L::all(kMostErodedShots + 1)));
  Mask hopeless = L::first(0);
  while (L::any(undecided)) {
    shots = IfThenElseZero(undecided, shots);
    const Columns aims = allowed & (stoppers & firm).higher_than(firm.down_by(shots));
    const Set struck = (bricks - firm) | ((firm - firm.down()) & Set::in(aims));
    const Set hit = bombs.blast(struck);
    lines.count_blasts(node.owner(), undecided);

    shots = shots - L::all(1);
    undecided = AndNot((firm - hit).count() < best + shots, undecided);
    hopeless = Or(hopeless, And(undecided, shots == L::zero()));
    undecided = AndNot(hopeless, undecided);
    if (!L::any(undecided)) break;

    firm = firm & Set::of([&](int word) HWY_ATTR { return below_all(hit[word]); });
    const Set loose = bricks - firm;
    // The other lanes lose their bombs, so that their chains do not prolong the blast.
    const Fields going_on = as_fields(VecFromMask(L::tag, undecided));
    for (Set& reaching : bombs.reaching) {
      reaching = Set::of([&](int word) HWY_ATTR {
        return going_on & (reaching[word] | (loose[word] & at_or_below(reaching[word])));
      });
    }
    allowed = Not(margins.keep_left_of(loose.columns()));
  }
  return hopeless;
}

}  // namespace puzzlebench::bricks::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
