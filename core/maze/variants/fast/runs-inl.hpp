// Included once for each vector target.
#if defined(PUZZLEBENCH_MAZE_RUNS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef PUZZLEBENCH_MAZE_RUNS_INL
#undef PUZZLEBENCH_MAZE_RUNS_INL
#else
#define PUZZLEBENCH_MAZE_RUNS_INL
#endif

#include <algorithm>

#include "puzzlebench/core/maze/variants/fast/fill-inl.hpp"
#include "puzzlebench/core/maze/variants/fast/kernels.hpp"

HWY_BEFORE_NAMESPACE();
namespace puzzlebench::maze::HWY_NAMESPACE {

/// Runs of one layer, with a run in each lane.
template <class Word>
void cross_layers(const Plates<Word>& plates, RunBatch<Word>& runs) {
  using L = Lanes<Word>;
  using V = typename L::Vector;
  for (std::size_t first = 0; first < runs.size; first += L::count) {
    std::array<V, kTurns> open;
    std::array<V, kTurns> reached;
    for (unsigned turn = 0; turn < kTurns; ++turn) {
      const V plate = L::load(&runs.stacks[first]) | L::all(turn);
      open[turn] = runs.allows(0, turn) ? Moves<Word>::open_at(plates, plate, 0) : L::zero();
      reached[turn] = L::zero();
    }
    for (int back = 0; back <= runs.steps_back; ++back) {
      const V entries = L::load(&runs.cells[back][first]);
      for (unsigned turn = 0; turn < kTurns; ++turn) {
        reached[turn] = Moves<Word>::slide(entries | Moves<Word>::back(reached[turn]), open[turn]);
      }
      L::store(Or3(reached[0], reached[1], reached[2]) | reached[3], &runs.cells[back][first]);
    }
  }
}

/// Longer runs have many ways to turn their layers, and are sliced the other way. A cell is a
/// vector, a lane is an order of layers, and a bit is one way to turn them. Then a pass over the
/// cells, from the first to the last, makes one step back and any number of steps forward.
template <class Word>
class SlicedRuns {
 public:
  using L = Lanes<Word>;
  using V = typename L::Vector;

  static void cross(const Plates<Word>& plates, RunBatch<Word>& runs) {
    const int descents = runs.descents();
    decltype(runs.cells) entries;
    for (int back = 0; back + descents <= runs.steps_back; ++back) entries[back] = runs.cells[back];
    for (int back = descents; back <= runs.steps_back; ++back) {
      for (std::size_t first = 0; first < runs.size; first += L::count)
        L::store(L::zero(), &runs.cells[back][first]);
    }
    SlicedRuns sliced(plates.side, runs.levels);
    for (unsigned ways = 0; ways < 1U << 2 * runs.levels; ways += kBits) {
      // The turns of the lowest levels repeat in every word.
      const int first_level = ways == 0 ? 0 : std::countr_zero(kBits) / 2;
      for (int level = first_level; level < runs.levels; ++level) {
        sliced.slice(plates, runs, level, ways);
      }
      for (std::size_t first = 0; first < runs.size; first += L::count) {
        sliced.cross_vector(runs, entries, first);
      }
    }
  }

 private:
  static constexpr unsigned kBits = 8 * sizeof(Word);
  static constexpr int kSide = Grid<Word>::kLargestSide;

  using Row = std::array<V, kSide>;
  using Level = std::array<Row, kSide>;

  SlicedRuns(int side, int levels) : side_(side), levels_(levels) {}

  /// Adds to the exits of the vector of runs at `first`, for the turns that have been sliced.
  HWY_INLINE void cross_vector(RunBatch<Word>& runs, const auto& entries, std::size_t first) {
    const int descents = runs.descents();
    for (int back = 0; back <= runs.steps_back; ++back) {
      if (back + descents <= runs.steps_back) enter(L::load(&entries[back][first]));
      if (back > 0) {
        step_back();
      } else if (runs.either_order) {
        start<true>(L::load(&runs.stacks[first]));
      } else {
        start<false>(L::load(&runs.stacks[first]));
      }
      Word* const found = &runs.cells[back][first];
      if (back >= descents) L::store(L::load(found) | exits(), found);
    }
  }

  /// Each way to turn the layers has a number. This returns a mask of the ways, from `first` on,
  /// whose number has this bit set.
  static constexpr Word ways_with(int bit, unsigned first) {
    if (1U << bit < kBits) return ~(~Word{0} / ((Word{1} << (1 << bit)) + 1));
    return (first >> bit & 1) != 0 ? ~Word{0} : 0;
  }

  /// Finds the ways in which each cell of a level is open, for each layer that may lie there.
  void slice(const Plates<Word>& plates, const RunBatch<Word>& runs, int level, unsigned first) {
    const Word odd = ways_with(2 * level, first);
    const Word late = ways_with(2 * level + 1, first);
    const std::array<Word, kTurns> ways{~odd & ~late, odd & ~late, ~odd & late, odd & late};
    for (int layer = 0; layer < side_; layer += L::count) {
      std::array<V, kTurns> open;
      for (unsigned turn = 0; turn < kTurns; ++turn) {
        const V plate = hn::ShiftLeft<2>(hn::Iota(L::tag, layer)) | L::all(turn);
        open[turn] = runs.allows(level, turn) ? Moves<Word>::open_at(plates, plate, 0) : L::zero();
      }
      for_each_cell([&](int row, int column, V bit) HWY_ATTR {
        V open_in = L::zero();
        for (unsigned turn = 0; turn < kTurns; ++turn) {
          open_in = IfThenElse(TestBit(open[turn], bit), open_in | L::all(ways[turn]), open_in);
        }
        L::store(open_in, &by_layer_[level][row][column][layer]);
      });
    }
  }

  HWY_INLINE void enter(V entries) {
    for_each_cell([&](int row, int column, V bit) HWY_ATTR {
      reached_[0][row][column] = VecFromMask(L::tag, TestBit(entries, bit));
    });
  }

  /// Makes any number of steps forward from the entries. The turns of two layers need only half the
  /// bits of a word, so the other half can hold their other order.
  template <bool EitherOrder>
  HWY_INLINE void start(V stacks) {
    constexpr int kOrderBit = 4;  // Of a way's number. The lower bits are the two layers' turns.
    const V exchanged = L::all(ways_with(kOrderBit, 0));
    for (int level = 0; level < levels_; ++level) {
      const V layers = hn::ShiftRight<2>(Moves<Word>::plate_at(stacks, level));
      const V others = hn::ShiftRight<2>(Moves<Word>::plate_at(stacks, level ^ 1));
      Row earlier = no_cells();
      for (int row = 0; row < side_; ++row) {
        V left = L::zero();
        HWY_UNROLL(8)
        for (int column = 0; column < kSide; ++column) {
          const Word* const by_layer = by_layer_[level][row][column].data();
          V open = L::template look_up_among<kMaxSide>(by_layer, layers);
          if (EitherOrder) {
            const V other = L::template look_up_among<kMaxSide>(by_layer, others);
            open = open ^ (exchanged & (open ^ other));
          }
          left = (earlier[column] | reached_[level][row][column] | left) & open;
          reached_[level + 1][row][column] = earlier[column] = left;
          open_[level][row][column] = open;
        }
      }
    }
  }

  HWY_INLINE void step_back() {
    for (int level = 0; level + 1 < levels_; ++level) step_back_in<false>(level);
    step_back_in<true>(levels_ - 1);
  }

  /// The cells before one are up to date, and those after it are still a step back behind. Loads
  /// limit the speed, so three rows stay in registers.
  template <bool IsTop>
  HWY_INLINE void step_back_in(int level) {
    Level& cells = reached_[level + 1];
    Row earlier = no_cells();
    Row here = copy_of(cells[0]);
    for (int row = 0; row < side_; ++row) {
      const Row later = row + 1 < side_ ? copy_of(cells[row + 1]) : no_cells();
      V left = L::zero();
      HWY_UNROLL(8)
      for (int column = 0; column < kSide; ++column) {
        const V right = column + 1 < kSide ? here[column + 1] : L::zero();
        const V above = IsTop ? L::zero() : reached_[level + 2][row][column];
        const V after = Or3(right, later[column], above);
        const V beside = Or3(after, earlier[column], reached_[level][row][column]);
        left = (beside | left) & open_[level][row][column];
        cells[row][column] = earlier[column] = left;
        here[column] = later[column];
      }
    }
  }

  /// The cells of the top level that are reached in any way.
  [[nodiscard]] HWY_INLINE V exits() const {
    V cells = L::zero();
    for_each_cell([&](int row, int column, V bit) HWY_ATTR {
      cells = IfThenElse(L::nonzero(reached_[levels_][row][column]), cells | bit, cells);
    });
    return cells;
  }

  static HWY_INLINE Row no_cells() {
    Row row;
    HWY_UNROLL(8)
    for (V& cell : row) cell = L::zero();
    return row;
  }

  /// GCC would copy a whole array through memory.
  static HWY_INLINE Row copy_of(const Row& from) {
    Row row;
    HWY_UNROLL(8)
    for (int column = 0; column < kSide; ++column) row[column] = from[column];
    return row;
  }

  /// Calls visit(row, column, that cell's bit in a plate).
  HWY_INLINE void for_each_cell(const auto& visit) const {
    for (int row = 0; row < side_; ++row) {
      V bit = L::all(Grid<Word>::at(row, 0));
      for (int column = 0; column < kSide; ++column, bit = bit + bit) visit(row, column, bit);
    }
  }

  using ByLayer = std::array<Word, std::max<std::size_t>(kMaxSide, L::count)>;

  /// A load waits for any recent store whose address is the same modulo a page. With each array at
  /// the start of a page, no pass loads such an address soon after it has stored to one.
  static constexpr std::size_t kPage = 4096;

  alignas(kPage) std::array<Level, kLongestRun + 1> reached_;  ///< The entries, then each level.
  alignas(kPage) std::array<Level, kLongestRun> open_;
  alignas(kPage) std::array<std::array<std::array<ByLayer, kSide>, kSide>, kLongestRun> by_layer_;
  int side_;
  int levels_;
};

template <class Word>
void cross_runs(const Plates<Word>& plates, RunBatch<Word>& runs) {
  assert(runs.levels >= 1 && runs.levels <= kLongestRun);
  assert(runs.size <= kBatch && runs.steps_back <= kMostStepsBack);
  if (runs.size == 0 || runs.steps_back < runs.descents()) return;
  runs.levels == 1 ? cross_layers(plates, runs) : SlicedRuns<Word>::cross(plates, runs);
}

}  // namespace puzzlebench::maze::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
