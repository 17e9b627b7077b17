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
    all.stacks[0] = 0;
    all.reach[0] = Grid<Word>::kEntrance;
    all.size = ranges[0].size = 1;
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

  /// The same stacks as upper halves, which a path can climb down from the exit.
  [[nodiscard]] Halves turned_over(const Problem<Word>& problem) const {
    Halves uppers(this->levels, all.size);
    uppers.all.size = all.size;
    uppers.ranges = ranges;
    problem.kernels.turn_over(problem.plates, all, uppers.all);
    return uppers;
  }

  using HalfTable<Word>::all;
  using HalfTable<Word>::ranges;

 private:
  using Words = Word[];  // NOLINT(modernize-avoid-c-arrays): a vector would fill itself with 0.

  Halves(int height, std::size_t capacity)
      : storage_(std::make_unique_for_overwrite<Words>(3 * (capacity + kSpareWords))) {
    capacity += kSpareWords;
    this->levels = height;
    all = {&storage_[0], &storage_[capacity], &storage_[2 * capacity]};
  }

  [[nodiscard]] std::size_t most_grown_to(std::size_t sets, int side) const {
    std::size_t stacks = sets;
    for (int level = 1; level <= this->levels + 1; ++level) stacks *= std::size_t{kTurns} * level;
    return std::min(stacks, all.size * kTurns * (side - this->levels));
  }

  std::unique_ptr<Words> storage_;
};

}  // namespace puzzlebench::maze
