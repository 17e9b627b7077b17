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
/// its new size. They keep their old reach.
template <class Word>
HWY_INLINE std::size_t put_on_top(const Plates<Word>& plates, HalfColumns<Word> below, int level,
                                  int layer, const Growth& growth, HalfColumns<Word> taller) {
  using L = Lanes<Word>;
  const int turns = growth.turns[layer];
  const auto next_turn = L::all(Word{1} << kPlateBits * level);
  for (std::size_t first = 0; first < below.size; first += L::count) {
    const auto reach = L::load(below.reach + first);
    const auto ways_in = IfThenElseZero(L::first(below.size - first),
                                        growth.only_climbed ? reach : L::all(~Word{0}));
    auto stacks = L::load(below.stacks + first) |
                  L::all(static_cast<Word>(kTurns * layer) << kPlateBits * level);
    for (const Word& open : std::span(&plates.open[kTurns * layer], turns)) {
      const auto chosen = L::nonzero(ways_in & L::all(open));
      const Squeeze<Word> squeeze(chosen);
      squeeze.store(stacks, taller.stacks + taller.size);
      squeeze.store(reach, taller.reach + taller.size);
      taller.size += L::how_many(chosen);
      stacks = stacks + next_turn;
    }
  }
  return taller.size;
}

/// Finds the reach and the passages of what put_on_top made. A way from a cell of the seam to a
/// second one goes straight down until it makes a step within some level. So a cell is no passage
/// unless such a step lies at or below it.
template <class Word>
void climb(const Plates<Word>& plates, int height, const HalfColumns<Word>& halves) {
  using L = Lanes<Word>;
  with_levels<1, kTallestHalf<Word>>(height, [&plates, halves](auto levels) HWY_ATTR {
    for (std::size_t first = 0; first < halves.size; first += L::count) {
      Flood<Word, levels> flood(plates, L::load(halves.stacks + first));
      flood.template enter<levels - 1>(
          IfThenElseZero(L::first(halves.size - first), L::load(halves.reach + first)));
      flood.fill();
      auto passages = L::zero();
      for (const auto open : flood.open) passages = open & (passages | Moves<Word>::around(open));
      L::store(flood.reached.back(), halves.reach + first);
      L::store(AndNot(flood.reached.back(), passages), halves.passages + first);
    }
  });
}

template <class Word>
void grow(const Plates<Word>& plates, const HalfTable<Word>& below, const Growth& growth,
          HalfTable<Word>& taller) {
  assert(taller.levels == below.levels + 1 && taller.all.size == 0);
  const int level = below.levels;
  HalfColumns<Word> all = taller.all;
  for (const LayerSet set : growth.sets) {
    assert(std::popcount(set) == taller.levels && set <= plates.all_layers());
    const std::size_t first = all.size;
    for (LayerSet rest = set; rest != 0; rest &= rest - 1) {
      const int layer = std::countr_zero(rest);
      all.size = put_on_top(plates, below.of(set ^ 1U << layer), level, layer, growth, all);
    }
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

// Unless the two reaches meet, a path leaves the lower reach into a passage of the upper half. It
// comes down from that into a passage of the lower half. At last it enters the upper reach from
// one.
template <class Word>
std::size_t pair_up(const HalfColumns<Word>& lowers, const HalfColumns<Word>& uppers,
                    CubeBatch<Word>& cubes) {
  using L = Lanes<Word>;
  assert(lowers.size <= kBatch && cubes.size < kBatch);
  const HalfColumns<Word> below = lowers;
  std::size_t size = cubes.size;
  std::size_t done = 0;
  for (; done < uppers.size && size < kBatch; ++done) {
    const auto upper_stack = L::all(uppers.stacks[done]);
    const auto upper_reach = L::all(uppers.reach[done]);
    const auto upper_passages = L::all(uppers.passages[done]);
    for (std::size_t first = 0; first < below.size; first += L::count) {
      const auto reach = L::load(below.reach + first);
      const auto passages = L::load(below.passages + first);
      const auto thrice =
          And(And(L::nonzero(reach & upper_passages), L::nonzero(passages & upper_passages)),
              L::nonzero(passages & upper_reach));
      const auto chosen =
          And(Or(L::nonzero(reach & upper_reach), thrice), L::first(below.size - first));
      const Squeeze<Word> squeeze(chosen);
      squeeze.store(L::load(below.stacks + first) | upper_stack, &cubes.stacks[size]);
      squeeze.store(reach, &cubes.reach[size]);
      size += L::how_many(chosen);
    }
  }
  cubes.size = size;
  return done;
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

template <class Word>
void keep_connected(const Plates<Word>& plates, CubeBatch<Word>& cubes) {
  using L = Lanes<Word>;
  with_side(plates, [&](auto side) HWY_ATTR {
    std::size_t kept = 0;
    for (std::size_t first = 0; first < cubes.size; first += L::count) {
      const auto stacks = L::load(&cubes.stacks[first]);
      Flood<Word, side> flood(plates, stacks);
      flood.template enter<side - side / 2>(
          IfThenElseZero(L::first(cubes.size - first), L::load(&cubes.reach[first])));
      flood.fill();
      const auto connected = TestBit(flood.reached.back(), L::all(plates.exit()));
      Squeeze<Word>(connected).store(stacks, &cubes.stacks[kept]);
      kept += L::how_many(connected);
    }
    cubes.size = kept;
  });
}

/// A BFS in each lane. Every path has the parity of 3(n-1), so it goes two moves at a time.
template <class Word, int Side>
HWY_INLINE auto shortest_paths(Flood<Word, Side>& flood, Word exit, int limit) {
  using L = Lanes<Word>;
  auto lengths = L::zero();
  int moves = direct_length(Side) % 2;
  if (moves == 1) flood.step();
  for (moves += 2; moves < limit; moves += 2) {
    flood.step();
    const auto fresh = flood.step();
    const auto out = TestBit(flood.reached.back(), L::all(exit));
    lengths = IfThenElse(AndNot(L::nonzero(lengths), out), L::all(moves), lengths);
    if (!L::any(AndNot(out, L::nonzero(fresh)))) break;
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
        flood.open[level] = flood.open[level] | L::all(envelope[level]);
      }
      flood.template enter<0>(
          IfThenElseZero(L::first(stacks.size() - first), L::all(Grid<Word>::kEntrance)));
      L::store(shortest_paths(flood, plates.exit(), limit), &stacks[first]);
    }
  });
}

}  // namespace puzzlebench::maze::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
