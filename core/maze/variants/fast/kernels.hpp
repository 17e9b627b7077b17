#pragma once

// What the search asks of vector code. Only these few loops are compiled for each target.

#include <utility>

#include "puzzlebench/core/maze/variants/fast/ideas.hpp"
#include "puzzlebench/core/maze/variants/fast/plates.hpp"

namespace puzzlebench::maze {

/// The kernels read and write whole vectors, so each array has this many words to spare.
inline constexpr std::size_t kSpareWords = 16;

/// The kernels take this many stacks at once: several vectors, which still fit the first-level
/// cache.
inline constexpr std::size_t kBatch = 128;
template <class Word>
using Batch = std::array<Word, kBatch + kSpareWords>;

/// The limits of the table in runs.hpp. Each further layer in a run has four times as many turns.
inline constexpr int kLongestRun = 5;
inline constexpr int kMostStepsBack = 5;

/// Orders of a few layers, each of which a path enters at the bottom and leaves at the top.
template <class Word>
struct RunBatch {
  static constexpr int kAnyTurn = -1;

  int levels = 0;
  int steps_back = 0;
  std::array<int, kLongestRun> turns{};  ///< The turn of each level, or kAnyTurn.
  bool either_order = false;  ///< A run of two layers also stands for the same two exchanged.
  std::size_t size = 0;
  Batch<Word> stacks;  ///< Each layer in these is in its first turn.
  /// [k][stack]: the cells where a path enters, or leaves, after at most k steps back.
  std::array<Batch<Word>, kMostStepsBack + 1> cells;

  /// A path comes down between every two levels of its run, or else it has crossed shorter runs. So
  /// it enters with this many steps back to spare, and leaves with at least as many. The other rows
  /// of `cells` are not read on entry, and mean nothing on exit.
  [[nodiscard]] int descents() const { return levels - 1; }

  [[nodiscard]] bool allows(int level, unsigned turn) const {
    return turns[level] == kAnyTurn || std::cmp_equal(turns[level], turn);
  }
};

/// Half of a cube, as the other half sees it. The seam is the level of each that touches the other.
template <class Word>
struct Half {
  Word stack;
  Word reach;     ///< The cells of its seam that its own corner reaches within this half.
  Word passages;  ///< Other cells of its seam: at least all that it connects to a second one.
};

/// Halves, with an array for each member.
template <class Word>
struct HalfColumns {
  Word* stacks = nullptr;
  Word* reach = nullptr;
  Word* passages = nullptr;
  std::size_t size = 0;

  [[nodiscard]] Half<Word> operator[](std::size_t at) const {
    return {stacks[at], reach[at], passages[at]};
  }
  [[nodiscard]] HalfColumns part(std::size_t first, std::size_t count) const {
    return {stacks + first, reach + first, passages + first, count};
  }
};

/// The stacks of one height, by set of layers.
template <class Word>
struct HalfTable {
  struct Range {
    std::uint32_t first;
    std::uint32_t size;
  };

  int levels = 0;
  HalfColumns<Word> all;
  Range* ranges = nullptr;  ///< Indexed by set. Only the sets that were grown are valid.

  [[nodiscard]] HalfColumns<Word> of(LayerSet set) const {
    return all.part(ranges[set].first, ranges[set].size);
  }
};

/// Which stacks to make by putting a plate on shorter ones.
struct Growth {
  std::span<const LayerSet> sets;     ///< The sets of layers of the new stacks.
  std::array<int, kMaxSide> turns{};  ///< How many turns to try of each layer.
  bool only_climbed = true;           ///< Whether a path must get into the plate from below.
};

/// The most upper halves that are paired with a vector of lower ones.
inline constexpr std::size_t kUppersAtOnce = 16;

/// A word for each cube. The vector of lower halves that fills a batch may overfill it.
template <class Word>
using CubeColumn = std::array<Word, kBatch + (kUppersAtOnce + 1) * kSpareWords>;

/// Cubes, and the reach of the lower half of each.
template <class Word>
struct CubeBatch {
  std::size_t size = 0;
  CubeColumn<Word> stacks;
  CubeColumn<Word> reach;
};

enum class End { lower, upper };

/// For each level, cells that count as open whatever its plate.
template <class Word>
using Envelope = std::array<Word, Grid<Word>::kLargestSide>;

template <class Word>
struct Kernels {
  /// Replaces the cells where paths enter each run by those where they leave it.
  void (*cross_runs)(const Plates<Word>& plates, RunBatch<Word>& runs);

  /// Fills `taller`, which must have the room.
  void (*grow)(const Plates<Word>& plates, const HalfTable<Word>& below, const Growth& growth,
               HalfTable<Word>& taller);

  /// Writes the halves as they lie on top of a cube.
  void (*turn_over)(const Plates<Word>& plates, const HalfColumns<Word>& halves,
                    const HalfColumns<Word>& uppers);

  /// Appends the cubes in which a path may cross the seam, for a vector of lower halves after
  /// another, until there is a batch. Returns how far it came among `lowers`.
  std::size_t (*pair_up)(const HalfColumns<Word>& lowers, const HalfColumns<Word>& uppers,
                         CubeBatch<Word>& cubes);

  /// Replaces each half's stack by the cells of its seam that it connects to `cells`.
  void (*spread)(const Plates<Word>& plates, End end, Word cells, std::span<Word> stacks);

  /// Keeps the cubes that have a path. It may spare the last vector of undecided ones as well.
  void (*keep_connected)(const Plates<Word>& plates, CubeBatch<Word>& cubes,
                         bool spare_last_vector);

  /// Replaces each cube by the length of its shortest path, or by 0 if none is below `limit`.
  void (*measure)(const Plates<Word>& plates, const Envelope<Word>& envelope, int limit,
                  std::span<Word> stacks);
};

struct TargetKernels {
  Kernels<Narrow> narrow;
  Kernels<Wide> wide;

  /// Proves the answer of each maze that has a direct path. If it `steps_back`, also that of each
  /// dense maze whose path has one step back within a layer.
  void (*sweep)(std::span<const Layers> mazes, std::span<Outcome<Stacking>> outcomes,
                bool steps_back);
};

[[nodiscard]] const TargetKernels& active_kernels();

/// The state that all tasks of one search have in common.
template <class Word>
struct Problem {
  Plates<Word> plates;
  Ideas ideas;
  const Kernels<Word>& kernels;
  Search<Stacking>& search;
};

}  // namespace puzzlebench::maze
