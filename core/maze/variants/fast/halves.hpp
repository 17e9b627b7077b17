#pragma once

#include <algorithm>
#include <memory>

#include "puzzlebench/core/maze/variants/fast/kernels.hpp"

namespace puzzlebench::maze {

/// The stacks of one height that a path from the entrance can climb.
///
/// A path arrives in a level for the first time from a cell that it reached within the levels
/// below. So a plate that is closed over all such cells ends the stack, whatever comes above it.
template <class Word>
class Halves : public HalfTable<Word> {
 public:
  /// The one stack of no layers.
  Halves() : Halves(0, 1) {
    all.stacks[0] = all.passages[0] = 0;
    all.reach[0] = Grid<Word>::kEntrance;
    all.size = 1;
    ranges[0] = {0, 1};
  }

  /// The stacks of `sets` that are a stack of `below` with one more layer, in its first `turns`
  /// turns.
  Halves(const Problem<Word>& problem, const Halves& below, std::span<const LayerSet> sets,
         int turns = kTurns)
      : Halves(below.levels + 1, below.most_grown_to(sets.size(), problem.plates.side)) {
    const auto& [plates, ideas, kernels, search] = problem;
    Growth growth{sets, {}, ideas.reach};
    for (int layer = 0; layer < plates.side; ++layer) {
      growth.turns[layer] = std::min(turns, ideas.distinct ? plates.distinct_turns(layer) : kTurns);
    }
    kernels.grow(plates, below, growth, *this);
    if (!ideas.passages) std::fill_n(all.passages, all.size, ~Word{0});
  }

  /// Returns the same stacks as upper halves, which a path can climb down from the exit. The result
  /// uses this object's ranges, so this object must outlive it.
  [[nodiscard]] Halves turned_over(const Problem<Word>& problem) const { return {*this, problem}; }

  Halves(const Halves&) = delete;
  Halves& operator=(const Halves&) = delete;

  using HalfTable<Word>::all;
  using HalfTable<Word>::ranges;

 private:
  using Words = Word[];  // NOLINT(modernize-avoid-c-arrays): a vector would fill itself with 0.

  /// Most mazes of the judge's size have no more halves than fit here, and allocate nothing.
  static constexpr std::size_t kWordsInPlace = 1024;

  Halves(int height, std::size_t capacity) {
    capacity += kSpareWords;
    if (3 * capacity > kWordsInPlace)
      on_heap_ = std::make_unique_for_overwrite<Words>(3 * capacity);
    Word* const words = on_heap_ ? on_heap_.get() : in_place_.data();
    this->levels = height;
    ranges = own_ranges_.data();
    all = {words, words + capacity, words + 2 * capacity};
  }

  Halves(const Halves& lowers, const Problem<Word>& problem)
      : Halves(lowers.levels, lowers.all.size) {
    all.size = lowers.all.size;
    ranges = lowers.ranges;
    problem.kernels.turn_over(problem.plates, lowers.all, all);
  }

  [[nodiscard]] std::size_t most_grown_to(std::size_t sets, int side) const {
    std::size_t stacks = sets;
    for (int level = 1; level <= this->levels + 1; ++level) stacks *= std::size_t{kTurns} * level;
    return std::min(stacks, all.size * kTurns * (side - this->levels));
  }

  std::array<typename HalfTable<Word>::Range, Grid<Word>::kSets> own_ranges_;
  std::unique_ptr<Words> on_heap_;
  std::array<Word, kWordsInPlace> in_place_;
};

}  // namespace puzzlebench::maze
