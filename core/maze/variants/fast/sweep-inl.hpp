// Included once for each vector target.
#if defined(PUZZLEBENCH_MAZE_SWEEP_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef PUZZLEBENCH_MAZE_SWEEP_INL
#undef PUZZLEBENCH_MAZE_SWEEP_INL
#else
#define PUZZLEBENCH_MAZE_SWEEP_INL
#endif

#include <algorithm>

#include "puzzlebench/core/maze/variants/fast/fill-inl.hpp"
#include "puzzlebench/core/maze/variants/fast/kernels.hpp"

HWY_BEFORE_NAMESPACE();
namespace puzzlebench::maze::HWY_NAMESPACE {

/// The table of runs.hpp for runs of one layer, with a maze of one side in each lane.
template <class Word>
class Sweep {
 public:
  using L = Lanes<Word>;
  using V = typename L::Vector;

  static void run(std::span<const Layers> mazes, std::span<Outcome<Stacking>> outcomes,
                  bool steps_back) {
    Sweep sweep(mazes);
    const int direct = direct_length(sweep.side_);
    const std::uint64_t straight = sweep.template with_path<0>();
    const std::uint64_t slides = sweep.slides_;
    const std::uint64_t tried_again = steps_back ? sweep.dense_ & ~straight : 0;
    const std::uint64_t bent = tried_again == 0 ? 0 : tried_again & sweep.template with_path<1>();
    for (std::size_t lane = 0; lane < mazes.size(); ++lane) {
      Outcome<Stacking>& outcome = outcomes[lane];
      outcome.proven = ((straight | bent) >> lane & 1) != 0;
      outcome.lower_bound = direct + 2 * static_cast<int>(~straight >> lane & 1);
      outcome.answer = outcome.proven ? outcome.lower_bound : kNoSolution;
      outcome.work = slides << (tried_again >> lane & 1);
    }
  }

 private:
  explicit HWY_INLINE Sweep(std::span<const Layers> mazes) : side_(mazes[0].side) {
    assert(mazes.size() <= L::count);
    std::array<std::array<Word, L::count>, Grid<Word>::kLargestSide> layers{};
    for (std::size_t lane = 0; lane < mazes.size(); ++lane) {
      for (std::size_t layer = 0; layer < layers.size(); ++layer) {
        layers[layer][lane] = Grid<Word>::from_layer(mazes[lane].open[layer]);
      }
      dense_ |= std::uint64_t{is_dense(open_cells(mazes[lane]), side_)} << lane;
    }
    for (int layer = 0; layer < side_; ++layer) {
      V* const turns = &open_[kTurns * layer];
      turns[0] = L::load(layers[layer].data());
      turns[1] = Moves<Word>::quarter_turned(turns[0], side_);
      turns[2] = Moves<Word>::half_turned(turns[0], side_);
      turns[3] = Moves<Word>::half_turned(turns[1], side_);
    }
  }

  /// Fills the table for up to Back steps back, and returns a bit for each lane that has a path.
  template <int Back>
  [[nodiscard]] HWY_INLINE std::uint64_t with_path() {
    const int lower_levels = side_ - side_ / 2;
    exits_[Back][0] = L::all(Grid<Word>::kEntrance);
    for (int levels = 1; levels <= lower_levels; ++levels) {
      // Turning an odd cube over gives its middle layer a half turn.
      const int turns = 2 * levels > side_ ? kHalfTurn : kTurns;
      for (const LayerSet set : layer_sets(side_, levels))
        exits_[Back][set] = exits_of<Back>(set, turns);
    }
    V crossings = L::zero();
    for (const LayerSet set : layer_sets(side_, lower_levels)) {
      for (int after = 0; after <= Back; ++after) {
        const V onward = Moves<Word>::half_turned(exits_[after][set ^ ((1U << side_) - 1)], side_);
        crossings = OrAnd(crossings, exits_[Back - after][set], onward);
      }
    }
    return L::bits(L::nonzero(crossings));
  }

  template <int Back>
  [[nodiscard]] HWY_INLINE V exits_of(LayerSet set, int turns) {
    V cells = L::zero();
    for (LayerSet rest = set; rest != 0; rest &= rest - 1) {
      const int layer = std::countr_zero(rest);
      const LayerSet below = set ^ 1U << layer;
      for (const V open : std::span(&open_[std::size_t{kTurns} * layer], turns)) {
        V reached = Moves<Word>::slide(exits_[0][below], open);
        if (Back == 1) {
          reached = Moves<Word>::slide(exits_[1][below] | Moves<Word>::back(reached), open);
        }
        cells = cells | reached;
      }
      slides_ += turns;
    }
    return cells;
  }

  std::array<V, Plates<Word>::kMost> open_;                ///< Indexed by plate.
  std::array<std::array<V, Grid<Word>::kSets>, 2> exits_;  ///< [steps back][set]
  int side_;
  std::uint64_t dense_ = 0;  ///< A bit for each lane.
  std::uint64_t slides_ = 0;
};

inline void sweep(std::span<const Layers> mazes, std::span<Outcome<Stacking>> outcomes,
                  bool steps_back) {
  for (std::size_t first = 0, end = 0; first < mazes.size(); first = end) {
    const int side = mazes[first].side;
    const bool narrow = side <= Grid<Narrow>::kLargestSide;
    const std::size_t lanes = narrow ? Lanes<Narrow>::count : Lanes<Wide>::count;
    while (end < std::min(mazes.size(), first + lanes) && mazes[end].side == side) ++end;
    (narrow ? Sweep<Narrow>::run : Sweep<Wide>::run)(
        mazes.subspan(first, end - first), outcomes.subspan(first, end - first), steps_back);
  }
}

}  // namespace puzzlebench::maze::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
