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
    decltype(runs.cells) entries;
    for (int back = 0; back <= runs.steps_back; ++back) {
      std::copy_n(runs.cells[back].begin(), runs.size, entries[back].begin());
      std::fill_n(runs.cells[back].begin(), runs.size, 0);
    }
    SlicedRuns sliced(plates.side, runs.levels);
    for (unsigned ways = 0; ways < 1U << 2 * runs.levels; ways += kBits) {
      for (int level = 0; level < runs.levels; ++level) sliced.slice(plates, runs, level, ways);
      for (std::size_t first = 0; first < runs.size; first += L::count) {
        for (int back = 0; back <= runs.steps_back; ++back) {
          sliced.enter(L::load(&entries[back][first]));
          back == 0 ? sliced.start(L::load(&runs.stacks[first])) : sliced.step_back();
          Word* const exits = &runs.cells[back][first];
          L::store(L::load(exits) | sliced.exits(), exits);
        }
      }
    }
  }

 private:
  static constexpr unsigned kBits = 8 * sizeof(Word);
  static constexpr int kSide = Grid<Word>::kLargestSide;
  /// A closed row and a closed column part each level from the next. Below the first level lie the
  /// entries, and above the last is a closed level.
  static constexpr int kRow = kSide + 1;
  static constexpr int kLevel = kRow * kRow;
  static constexpr std::size_t kCells = std::size_t{kLongestRun + 2} * kLevel;

  SlicedRuns(int side, int levels) : side_(side), levels_(levels) {
    for (int cell = 0; cell < (levels + 2) * kLevel; ++cell) reached_[cell] = L::zero();
  }

  static constexpr int at(int level, int row) { return (level + 1) * kLevel + row * kRow; }

  /// Of the ways to turn from number `first` on, those whose number has this bit set.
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
      for_each_cell([&](int cell, V bit) HWY_ATTR {
        V open_in = L::zero();
        for (unsigned turn = 0; turn < kTurns; ++turn) {
          open_in = open_in | IfThenElseZero(TestBit(open[turn], bit), L::all(ways[turn]));
        }
        L::store(open_in, &by_layer_[at(level, 0) + cell][layer]);
      });
    }
  }

  HWY_INLINE void enter(V entries) {
    for_each_cell([&](int cell, V bit)
                      HWY_ATTR { reached_[cell] = VecFromMask(L::tag, TestBit(entries, bit)); });
  }

  HWY_INLINE void start(V stacks) {
    for (int level = 0; level < levels_; ++level) {
      const V layers = hn::ShiftRight<2>(Moves<Word>::plate_at(stacks, level));
      pass(level, [&](int cell, V left) HWY_ATTR {
        open_[cell] = L::template look_up_among<kMaxSide>(by_layer_[cell].data(), layers);
        return (reached_[cell - kRow] | reached_[cell - kLevel] | left) & open_[cell];
      });
    }
  }

  /// The cells before one are up to date, and those after it are still a step back behind.
  HWY_INLINE void step_back() {
    for (int level = 0; level < levels_; ++level) {
      pass(level, [&](int cell, V left) HWY_ATTR {
        const V after = Or3(reached_[cell + 1], reached_[cell + kRow], reached_[cell + kLevel]);
        return (Or3(after, reached_[cell - kRow], reached_[cell - kLevel]) | left) & open_[cell];
      });
    }
  }

  /// The cells of the top level that are reached in any way.
  [[nodiscard]] HWY_INLINE V exits() const {
    const int top = at(levels_ - 1, 0);
    V cells = L::zero();
    for_each_cell([&](int cell, V bit) HWY_ATTR {
      cells = cells | IfThenElseZero(L::nonzero(reached_[top + cell]), bit);
    });
    return cells;
  }

  HWY_INLINE void pass(int level, const auto& reach) {
    for (int row = 0; row < side_; ++row) {
      V left = L::zero();
      for (int column = 0; column < kSide; ++column) {
        reached_[at(level, row) + column] = left = reach(at(level, row) + column, left);
      }
    }
  }

  /// Calls visit(place within a level, bit of a plate).
  HWY_INLINE void for_each_cell(const auto& visit) const {
    for (int row = 0; row < side_; ++row) {
      V bit = L::all(Grid<Word>::at(row, 0));
      for (int column = 0; column < kSide; ++column, bit = bit + bit)
        visit(row * kRow + column, bit);
    }
  }

  int side_;
  int levels_;
  std::array<V, kCells> reached_;
  std::array<V, kCells> open_;
  std::array<std::array<Word, std::max<std::size_t>(kMaxSide, L::count)>, kCells> by_layer_;
};

template <class Word>
void cross_runs(const Plates<Word>& plates, RunBatch<Word>& runs) {
  assert(runs.levels >= 1 && runs.levels <= kLongestRun);
  assert(runs.size <= kBatch && runs.steps_back <= kMostStepsBack);
  if (runs.size == 0) return;
  runs.levels == 1 ? cross_layers(plates, runs) : SlicedRuns<Word>::cross(plates, runs);
}

}  // namespace puzzlebench::maze::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
