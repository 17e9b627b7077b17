#pragma once

#include <vector>

#include "puzzlebench/core/maze/variants/fast/halves.hpp"
#include "puzzlebench/core/maze/variants/fast/seam.hpp"

namespace puzzlebench::maze {

/// Meet in the middle: tries every stacking as an upper half on a lower half. Each root task takes
/// some of the sets of layers for the lower half, and builds the halves that it needs.
template <class Word>
class Join {
 public:
  Join(const Problem<Word>& problem, Bounds<Word>& bounds)
      : problem_(problem), plates_(problem.plates), bounds_(bounds) {}

  void run() { grow(Halves<Word>(), 0); }

 private:
  using List = typename Seam<Word>::List;
  using Candidates = std::vector<Candidate<Word>>;

  /// There is one task for this many shorter stacks, so that a small maze pays for few tasks.
  static constexpr std::size_t kStacksInTask = 128;
  /// Fewer pairs of halves than this are quicker to try than to group.
  static constexpr std::size_t kManyPairs = 16384;

  [[nodiscard]] bool is_odd() const { return plates_.side % 2 == 1; }

  /// Goes on until the stacks are one level short of a lower half.
  void grow(const Halves<Word>& stacks, std::uint64_t work) {
    if (stacks.levels + 1 < plates_.lower_levels() && stacks.all.size != 0) {
      const Halves<Word> taller(problem_, stacks, layer_sets(plates_.side, stacks.levels + 1));
      return grow(taller, work + taller.all.size);
    }
    problem_.search.add_work(work);
    if (stacks.all.size == 0) return;
    if (!is_odd()) return run_tasks(stacks, nullptr);
    const Halves<Word> uppers = stacks.turned_over(problem_);
    run_tasks(stacks, &uppers);
  }

  /// Runs the root tasks. If `uppers` is null, each task grows its own upper halves.
  void run_tasks(const Halves<Word>& shorter, const Halves<Word>* uppers) {
    // Turning an even cube over swaps its halves, so the last layer can be kept in the upper one.
    const int layers = plates_.side - (problem_.ideas.turn_over && !is_odd() ? 1 : 0);
    const auto sets = layer_sets(layers, plates_.lower_levels());
    const std::size_t tasks =
        std::min(sets.size(), 1 + shorter.all.size / (problem_.ideas.defer ? kStacksInTask : 1));
    problem_.search.for_each_task(tasks, [&](std::size_t task) {
      if (problem_.search.stopped()) return;
      const std::size_t first = task * sets.size() / tasks;
      const auto own = sets.subspan(first, (task + 1) * sets.size() / tasks - first);
      if (uppers != nullptr) return join(shorter, own, *uppers);
      std::vector<LayerSet> others;
      for (const LayerSet set : own) others.push_back(plates_.all_layers() ^ set);
      const Halves<Word> grown(problem_, shorter, others);
      problem_.search.add_work(grown.all.size);
      join(shorter, own, grown.turned_over(problem_));
    });
  }

  void join(const Halves<Word>& shorter, std::span<const LayerSet> sets,
            const Halves<Word>& uppers) {
    // Turning an odd cube over gives its middle layer a half turn.
    const int turns = problem_.ideas.turn_over && is_odd() ? kHalfTurn : kTurns;
    std::array<LayerSet, Grid<Word>::kSets> matched;
    std::size_t count = 0;
    for (const LayerSet set : sets) {
      matched[count] = set;
      count += uppers.of(plates_.all_layers() ^ set).size != 0 ? 1 : 0;
    }
    sets = {matched.data(), count};
    const Halves<Word> lowers(problem_, shorter, sets, turns);
    Cubes<Word> cubes(problem_, bounds_);
    cubes.add_work(lowers.all.size);
    for (const LayerSet set : sets) {
      const HalfColumns<Word> below = lowers.of(set);
      const HalfColumns<Word> above = uppers.of(plates_.all_layers() ^ set);
      if (are_many(below.size * above.size)) {
        join_many(below, above, cubes);
      } else {
        cubes.add(below, above);
      }
    }
    cubes.finish();
  }

  [[nodiscard]] bool are_many(std::size_t pairs) const {
    const Ideas& ideas = problem_.ideas;
    return (ideas.seam || ideas.envelope) && pairs > (ideas.defer ? kManyPairs : 0);
  }

  /// Joins long lists of halves, with a task for each plate at the seam of the lower half.
  void join_many(const HalfColumns<Word>& below, const HalfColumns<Word>& above,
                 Cubes<Word>& cubes) {
    Candidates all_lowers(below.size);
    Candidates all_uppers(above.size);
    for (std::size_t at = 0; at < below.size; ++at) all_lowers[at] = {below[at]};
    for (std::size_t at = 0; at < above.size; ++at) all_uppers[at] = {above[at]};
    List lowers = all_lowers;
    List uppers = all_uppers;
    // The envelope of so many halves is nearly all open, unless walls are built into a dense maze.
    if (problem_.ideas.envelope &&
        (bounds_.is_dense() || problem_.search.best() != SearchState::kUnsolved)) {
      Seam<Word>(problem_, cubes).drop_hopeless(lowers, uppers);
    }
    std::vector<Group> lower_groups = by_plate(lowers, plates_.lower_levels() - 1);
    const std::vector<Group> upper_groups = by_plate(uppers, plates_.lower_levels());
    problem_.search.for_each_task(lower_groups.size(), [&](std::size_t task) {
      Group& lower = lower_groups[task];
      Cubes<Word> own_cubes(problem_, bounds_);
      Seam<Word> seam(problem_, own_cubes);
      for (Group upper : upper_groups) {  // A copy, as the other tasks reorder theirs too.
        if (problem_.search.stopped()) break;
        seam.join(lower.halves, upper.halves, lower.open & upper.open);
      }
      own_cubes.finish();
    });
  }

  /// Halves with the same plate at the seam.
  struct Group {
    Word open = 0;
    Candidates halves;
  };

  [[nodiscard]] std::vector<Group> by_plate(List halves, int level) const {
    std::vector<Group> groups(Plates<Word>::kMost);
    for (const Candidate<Word>& half : halves) {
      const unsigned plate = plate_at(half.stack, level);
      groups[plate].open = plates_.open[plate];
      groups[plate].halves.push_back(half);
    }
    std::erase_if(groups, [](const Group& group) { return group.halves.empty(); });
    return groups;
  }

  const Problem<Word>& problem_;
  const Plates<Word>& plates_;
  Bounds<Word>& bounds_;
};

}  // namespace puzzlebench::maze
