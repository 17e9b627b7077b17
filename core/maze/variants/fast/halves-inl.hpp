// Included once for each vector target.
#if defined(PUZZLEBENCH_MAZE_HALVES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef PUZZLEBENCH_MAZE_HALVES_INL
#undef PUZZLEBENCH_MAZE_HALVES_INL
#else
#define PUZZLEBENCH_MAZE_HALVES_INL
#endif

#include "puzzlebench/core/maze/variants/fast/fill-inl.hpp"
#include "puzzlebench/core/maze/variants/fast/kernels.hpp"

// The kernels on halves and on whole cubes. kernels.hpp says what each does.

HWY_BEFORE_NAMESPACE();
namespace puzzlebench::maze::HWY_NAMESPACE {

static_assert(Lanes<Narrow>::count <= kSpareWords);

template <class Word>
inline constexpr int kTallestHalf = (Grid<Word>::kLargestSide + 1) / 2;

/// Writes the stacks of `below` with turns of `layer` on top at the end of `taller`, and returns
/// its new size. They keep their old reach and passages. A set seldom has a vector of stacks, so
/// each stack takes a lane for each turn.
template <class Word>
HWY_INLINE std::size_t put_on_top(const Plates<Word>& plates, HalfColumns<Word> below, int level,
                                  int layer, const Growth& growth, HalfColumns<Word> taller) {
  using L = Lanes<Word>;
  const auto turns = static_cast<unsigned>(growth.turns[layer]);
  assert(std::has_single_bit(turns));
  const int turn_bits = std::countr_zero(turns);
  const std::size_t tries = below.size << turn_bits;
  const auto lanes = hn::Iota(L::tag, 0);
  const auto owner = hn::IndicesFromVec(L::tag, ShiftRightSame(lanes, turn_bits));
  const auto any_way_in = L::all(growth.only_climbed ? 0 : ~Word{0});
  for (std::size_t first = 0; first < tries; first += L::count) {
    const auto of_stack = [&](const Word* column) HWY_ATTR {
      return TableLookupLanes(L::load(column + (first >> turn_bits)), owner);
    };
    const auto turn = (lanes + L::all(static_cast<Word>(first))) & L::all(turns - 1);
    const auto open = L::template look_up_among<kTurns>(&plates.open[kTurns * layer], turn);
    const auto reach = of_stack(below.reach);
    const auto chosen = And(L::first(tries - first), L::meet(reach | any_way_in, open));
    const auto plate = ShiftLeftSame(turn | L::all(kTurns * layer), kPlateBits * level);
    const Squeeze<Word> squeeze(chosen);
    squeeze.store(of_stack(below.stacks) | plate, taller.stacks + taller.size);
    squeeze.store(reach, taller.reach + taller.size);
    squeeze.store(of_stack(below.passages), taller.passages + taller.size);
    taller.size += L::how_many(chosen);
  }
  return taller.size;
}

/// Halves in which a path may go down from the top plate and come up again somewhere new.
template <class Word>
struct Detours {
  std::size_t size = 0;
  Batch<Word> indices;  ///< The index of each among all the halves.
  Batch<Word> cells;    ///< The cells at which the path goes down.
};

/// Completes the reach of the halves with a flood through all their levels.
template <class Word>
HWY_NOINLINE void follow_detours(const Plates<Word>& plates, int height, Detours<Word>& detours,
                                 const HalfColumns<Word>& halves) {
  using L = Lanes<Word>;
  const std::size_t size = std::exchange(detours.size, 0);
  Batch<Word> stacks;
  Batch<Word> reach;
  for (std::size_t at = 0; at < size; ++at) {
    stacks[at] = halves.stacks[detours.indices[at]];
    reach[at] = halves.reach[detours.indices[at]];
  }
  with_levels<2, kTallestHalf<Word>>(height, [&](auto levels) HWY_ATTR {
    for (std::size_t first = 0; first < size; first += L::count) {
      Flood<Word, levels> flood(plates, L::load(&stacks[first]));
      flood.open.back() = AndNot(L::load(&reach[first]), flood.open.back());
      flood.reached[levels - 2] = IfThenElseZero(
          L::first(size - first), L::load(&detours.cells[first]) & flood.open[levels - 2]);
      flood.fill();
      L::store(flood.reached.back(), &reach[first]);
    }
  });
  for (std::size_t at = 0; at < size; ++at) {
    halves.reach[detours.indices[at]] |= reach[at];
    halves.passages[detours.indices[at]] &= ~reach[at];
  }
}

/// Finds the reach and the passages of what put_on_top made. A way between two cells of the top
/// plate starts with a step within it, or else goes down into a passage of the stack below and
/// comes up from another.
template <class Word>
void climb(const Plates<Word>& plates, int height, const HalfColumns<Word>& halves) {
  using L = Lanes<Word>;
  Detours<Word> detours;
  for (std::size_t first = 0; first < halves.size; first += L::count) {
    const auto stacks = L::load(halves.stacks + first);
    const auto open = IfThenElseZero(L::first(halves.size - first),
                                     Moves<Word>::open_at(plates, stacks, height - 1));
    const auto reach = Moves<Word>::fill(L::load(halves.reach + first) & open, open);
    auto ways_down = L::load(halves.passages + first) & open;
    ways_down = IfThenElseZero(L::meet(ways_down, ways_down - L::all(1)), ways_down);
    L::store(reach, halves.reach + first);
    L::store(AndNot(reach, OrAnd(ways_down, Moves<Word>::around(open), open)),
             halves.passages + first);

    const auto detour = And(L::meet(ways_down, reach), L::nonzero(AndNot(reach, ways_down)));
    const Squeeze<Word> squeeze(detour);
    squeeze.store(hn::Iota(L::tag, static_cast<Word>(first)), &detours.indices[detours.size]);
    squeeze.store(ways_down & reach, &detours.cells[detours.size]);
    detours.size += L::how_many(detour);
    if (detours.size >= kBatch) follow_detours(plates, height, detours, halves);
  }
  if (detours.size > 0) follow_detours(plates, height, detours, halves);
}

template <class Word>
void grow(const Plates<Word>& plates, const HalfTable<Word>& below, const Growth& growth,
          HalfTable<Word>& taller) {
  assert(taller.levels == below.levels + 1 && taller.all.size == 0);
  const int level = below.levels;
  // In a sparse maze many sets have no stacks, and a branch could not foresee which.
  struct Addition {
    LayerSet set;
    int layer;
  };
  std::array<Addition, kMostSetsOfOneSize * kTallestHalf<Word> + 1> additions;
  std::size_t count = 0;
  for (const LayerSet set : growth.sets) {
    assert(std::popcount(set) == taller.levels && set <= plates.all_layers());
    taller.ranges[set] = {0, 0};
    for (LayerSet rest = set; rest != 0; rest &= rest - 1) {
      const int layer = std::countr_zero(rest);
      additions[count] = {set, layer};
      count += below.ranges[set ^ 1U << layer].size != 0 ? 1 : 0;
    }
  }
  HalfColumns<Word> all = taller.all;
  for (const auto [set, layer] : std::span(additions.data(), count)) {
    const std::size_t first = all.size - taller.ranges[set].size;
    all.size = put_on_top(plates, below.of(set ^ 1U << layer), level, layer, growth, all);
    taller.ranges[set] = {static_cast<std::uint32_t>(first),
                          static_cast<std::uint32_t>(all.size - first)};
  }
  taller.all.size = all.size;
  climb(plates, taller.levels, taller.all);
}

template <class Word>
void turn_over(const Plates<Word>& plates, const HalfColumns<Word>& halves,
               const HalfColumns<Word>& uppers) {
  using L = Lanes<Word>;
  assert(halves.size == uppers.size);
  for (std::size_t first = 0; first < halves.size; first += L::count) {
    const auto stacks = L::load(halves.stacks + first);
    auto on_top = L::zero();
    for (int level = 0; level < plates.upper_levels(); ++level) {
      const auto plate = Moves<Word>::plate_at(stacks, level) ^ L::all(kHalfTurn);
      on_top = on_top | ShiftLeftSame(plate, kPlateBits * (plates.side - 1 - level));
    }
    L::store(on_top, uppers.stacks + first);
    L::store(Moves<Word>::half_turned(L::load(halves.reach + first), plates.side),
             uppers.reach + first);
    L::store(Moves<Word>::half_turned(L::load(halves.passages + first), plates.side),
             uppers.passages + first);
  }
}

// If the two reaches do not meet, a path must cross the seam at least three times. It goes from the
// lower reach into a passage of the upper half, comes down into a passage of the lower half, and at
// last goes from such a passage into the upper reach.
template <class Word>
std::size_t pair_up(const HalfColumns<Word>& lowers, const HalfColumns<Word>& uppers,
                    CubeBatch<Word>& cubes) {
  using L = Lanes<Word>;
  assert(uppers.size <= kUppersAtOnce && cubes.size < kBatch);
  // These are copied so that the compiler knows that no store below changes them.
  const Word* const all_reach = uppers.reach;
  const Word* const all_passages = uppers.passages;
  const std::size_t upper_count = uppers.size;
  std::size_t size = cubes.size;
  std::size_t first = 0;
  for (; first < lowers.size && size < kBatch; first += L::count) {
    const auto reach = IfThenElseZero(L::first(lowers.size - first), L::load(lowers.reach + first));
    const auto passages = L::load(lowers.passages + first);
    // Most upper halves suit no lane, but not so many that a branch could be predicted.
    std::array<typename L::Mask, kUppersAtOnce> chosen;
    unsigned suited = 0;
    for (std::size_t at = upper_count; at-- > 0;) {
      const auto upper_reach = L::all(all_reach[at]);
      const auto upper_passages = L::all(all_passages[at]);
      const auto thrice =
          And(And(L::meet(reach, upper_passages), L::meet(passages, upper_passages)),
              L::meet(passages, upper_reach));
      chosen[at] = Or(L::meet(reach, upper_reach), thrice);
      suited = 2 * suited + (L::any(chosen[at]) ? 1 : 0);
    }
    const auto stacks = L::load(lowers.stacks + first);
    for (; suited != 0; suited &= suited - 1) {
      const int at = std::countr_zero(suited);
      const Squeeze<Word> squeeze(chosen[at]);
      squeeze.store(stacks | L::all(uppers.stacks[at]), &cubes.stacks[size]);
      squeeze.store(reach, &cubes.reach[size]);
      size += L::how_many(chosen[at]);
    }
  }
  cubes.size = size;
  return first;
}

template <class Word>
void spread(const Plates<Word>& plates, End end, Word cells, std::span<Word> stacks) {
  using L = Lanes<Word>;
  const bool is_lower = end == End::lower;
  const int height = is_lower ? plates.lower_levels() : plates.upper_levels();
  with_levels<1, kTallestHalf<Word>>(height, [&](auto levels) HWY_ATTR {
    for (std::size_t first = 0; first < stacks.size(); first += L::count) {
      Flood<Word, levels> flood(plates, L::load(&stacks[first]), is_lower ? 0 : plates.side - 1,
                                is_lower ? 1 : -1);
      flood.reached.back() =
          IfThenElseZero(L::first(stacks.size() - first), L::all(cells) & flood.open.back());
      flood.fill();
      L::store(flood.reached.back(), &stacks[first]);
    }
  });
}

template <class Word>
HWY_INLINE void with_side(const Plates<Word>& plates, const auto& kernel) {
  with_levels<Grid<Word>::kSmallestSide, Grid<Word>::kLargestSide>(plates.side, kernel);
}

/// Finds the cubes that have a path. Most floods die within a round or two, and a few wind on for
/// many. So each round is a pass over the cubes that are still undecided, and leaves them side by
/// side for the next. Once no more than `spared` are undecided, it keeps those too.
template <class Word, int Side>
class Connector {
 public:
  static HWY_INLINE void run(const Plates<Word>& plates, CubeBatch<Word>& cubes,
                             std::size_t spared) {
    Connector connector(plates, cubes);
    for (bool begun = false; connector.undecided_ > spared; begun = true) {
      const std::size_t count = std::exchange(connector.undecided_, 0);
      for (std::size_t first = 0; first < count; first += L::count) {
        connector.advance(first, L::first(count - first), begun);
      }
    }
    std::copy_n(connector.connected_.begin(), connector.kept_, &cubes.stacks[connector.undecided_]);
    cubes.size = connector.undecided_ + connector.kept_;
  }

 private:
  using L = Lanes<Word>;

  /// With few lanes and many levels, it is quicker to finish each vector's floods in one pass.
  static constexpr bool kSetsAside = 2 * L::count > Grid<Word>::kLargestSide;

  HWY_INLINE Connector(const Plates<Word>& plates, CubeBatch<Word>& cubes)
      : plates_(plates), cubes_(cubes), undecided_(cubes.size) {}

  /// Floods one vector of cubes further.
  HWY_INLINE void advance(std::size_t first, typename L::Mask live, bool begun) {
    const auto stacks = L::load(&cubes_.stacks[first]);
    const auto reach = L::load(&cubes_.reach[first]);
    Flood<Word, Side> flood(plates_, stacks);
    flood.template enter<Side - Side / 2>(reach);
    if (begun) {
      for (int level = 0; level < Side; ++level) {
        flood.reached[level] = L::load(&reached_[level][first]);
      }
    } else {
      flood.round();  // Too few end in their first round to be worth setting aside.
    }
    auto out = live;
    auto going_on = live;
    do {
      const auto fresh = flood.round();
      out = And(live, TestBit(flood.reached.back(), L::all(plates_.exit())));
      going_on = AndNot(out, And(live, L::nonzero(fresh)));
    } while (!kSetsAside && L::any(going_on));
    if (L::any(out)) Squeeze<Word>(out).store(stacks, &connected_[kept_]);
    kept_ += L::how_many(out);
    if (!kSetsAside) return;

    const Squeeze<Word> squeeze(going_on);
    const std::size_t to = undecided_;
    undecided_ += L::how_many(going_on);
    squeeze.store(stacks, &cubes_.stacks[to]);
    squeeze.store(reach, &cubes_.reach[to]);
    for (int level = 0; level < Side; ++level) {
      squeeze.store(flood.reached[level], &reached_[level][to]);
    }
  }

  const Plates<Word>& plates_;
  CubeBatch<Word>& cubes_;
  std::size_t undecided_;
  std::size_t kept_ = 0;
  std::array<CubeColumn<Word>, Side> reached_;  ///< The floods of the undecided cubes.
  CubeColumn<Word> connected_;
};

template <class Word>
void keep_connected(const Plates<Word>& plates, CubeBatch<Word>& cubes, bool spare_last_vector) {
  with_side(plates, [&](auto side) HWY_ATTR {
    Connector<Word, side>::run(plates, cubes, spare_last_vector ? Lanes<Word>::count : 0);
  });
}

/// A bidirectional BFS in each lane. Colour the cube like a chessboard: the cells at which walks of
/// one length can end are all of one colour. So the walks from both corners share the same words,
/// if they start on different colours. They have met once two of their cells are neighbours.
template <class Word, int Side>
HWY_INLINE auto shortest_paths(const Flood<Word, Side>& cube, Word exit, int limit) {
  using L = Lanes<Word>;
  constexpr bool kCornersAlike = direct_length(Side) % 2 == 0;
  auto ends = cube.reached;
  ends.back() = cube.open.back() & L::all(exit);
  if constexpr (kCornersAlike) ends = cube.neighbours(ends);
  ends.front() = OrAnd(ends.front(), cube.open.front(), L::all(Grid<Word>::kEntrance));

  auto lengths = L::zero();
  auto earlier = cube.reached;
  for (int moves = kCornersAlike ? 2 : 1; moves < limit; moves += 2) {
    const auto later = cube.neighbours(ends);
    auto met = L::zero();
    auto grown = L::zero();
    HWY_UNROLL(8)
    for (int level = 0; level < Side; ++level) {
      met = OrAnd(met, later[level], ends[level]);
      grown = grown | AndNot(earlier[level], later[level]);
      earlier[level] = ends[level];
      ends[level] = later[level];
    }
    lengths = IfThenElse(AndNot(L::nonzero(lengths), L::nonzero(met)), L::all(moves), lengths);
    if (!L::any(AndNot(L::nonzero(lengths), L::nonzero(grown)))) break;
  }
  return lengths;
}

template <class Word>
void measure(const Plates<Word>& plates, const Envelope<Word>& envelope, int limit,
             std::span<Word> stacks) {
  using L = Lanes<Word>;
  with_side(plates, [&](auto side) HWY_ATTR {
    for (std::size_t first = 0; first < stacks.size(); first += L::count) {
      Flood<Word, side> flood(plates, L::load(&stacks[first]));
      for (int level = 0; level < side; ++level) {
        flood.open[level] = IfThenElseZero(L::first(stacks.size() - first),
                                           flood.open[level] | L::all(envelope[level]));
      }
      L::store(shortest_paths(flood, plates.exit(), limit), &stacks[first]);
    }
  });
}

}  // namespace puzzlebench::maze::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
