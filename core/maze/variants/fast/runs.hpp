#pragma once

#include <algorithm>
#include <optional>
#include <utility>

#include "puzzlebench/core/maze/variants/fast/kernels.hpp"

namespace puzzlebench::maze {

/// Finds short paths by dynamic programming over sets of layers, without trying stackings.
///
/// Cut a path wherever it passes between two levels only once. That cuts its cube into runs of
/// layers. What can follow a cut depends only on the cell, on the steps back so far and on which
/// layers are used up, not on their order or turns. Within a run the path comes down between every
/// two levels, so a path with k steps back has no run of more than k + 1 layers.
///
/// Turning the cube over makes the same table serve its top. It can be turned so that the run in
/// the middle has no more layers below it than above, and only such runs are tried.
template <class Word>
class Runs {
 public:
  /// Makes a table for the paths with at most `steps_back` steps back.
  Runs(const Problem<Word>& problem, int steps_back)
      : problem_(problem), plates_(problem.plates), steps_back_(steps_back) {
    assert(steps_back <= kMostStepsBack);
    for (int back = 0; back <= steps_back; ++back) exits_[back] = {Grid<Word>::kEntrance};
  }

  [[nodiscard]] int steps_back() const { return steps_back_; }

  /// Returns an upper bound on the work for the runs of `longest` layers.
  [[nodiscard]] static std::uint64_t cost(int side, int longest) {
    std::uint64_t cost = 0;
    for (int below = 0; 2 * below + longest <= side; ++below) {
      std::uint64_t orders = layer_sets(side, below).size();
      for (int level = 0; level < longest; ++level) orders *= side - below - level;
      cost += orders * work_on_order(longest);
    }
    return cost;
  }

  /// Offers the shortest such path with runs of at most `longest` layers, unless the search stops
  /// first. A further call, for longer runs, builds on the table of the last. The table grows a
  /// layer at a time, so it can stop at a path that meets the search's lower bound.
  void offer_shortest(int longest) {
    assert(longest > longest_ && longest <= kLongestRun);
    const int known = std::exchange(longest_, longest);
    const int fewest = (problem_.search.lower_bound() - direct_length(plates_.side)) / 2;
    std::optional<Crossing> best;
    for (int height = 1; height <= plates_.side && 2 * height <= plates_.side + longest_;
         ++height) {
      for (int levels = std::max(1, 2 * height - plates_.side);
           levels <= std::min(longest_, height); ++levels) {
        const int below = height - levels;
        if (levels > known || below > known) extend(below, levels);
      }
      if (height >= plates_.lower_levels()) find_better_crossing(height, best);
      if (best && best->before + best->after <= fewest) break;
    }
    if (best) {
      problem_.search.offer(direct_length(plates_.side) + 2 * (best->before + best->after),
                            problem_.search.wants_solution() ? stacking_of(*best) : Stacking{});
    }
    problem_.search.add_work(std::exchange(work_, 0));
  }

 private:
  using BySet = std::array<Word, Grid<Word>::kSets>;

  /// Where a path leaves the layers `lower` for good, and its steps back before and after that.
  struct Crossing {
    LayerSet lower;
    Word cell;
    int before;
    int after;
  };

  /// A run, upside down, that a path through the layers `below` can enter at any of `cells`.
  struct Entry {
    Word stack;
    LayerSet below;
    int steps_back;
    Word cells;
  };

  /// The work for one order of layers, in stacks flooded. The turns of two or more layers are
  /// packed into the same words, and so count for less.
  static constexpr std::uint64_t work_on_order(int levels) {
    constexpr int kTurnsInStack = Grid<Word>::kHasSpare ? 4 : 2;
    return levels == 1 ? kTurns : (1U << 2 * levels) / kTurnsInStack;
  }

  /// Calls visit(stack, its layers) for each order of `levels` of the layers `free`.
  static void for_each_order(LayerSet free, int levels, const auto& visit, Word above = 0,
                             LayerSet used = 0) {
    for (LayerSet rest = free ^ used; rest != 0; rest &= rest - 1) {
      const int layer = std::countr_zero(rest);
      const Word stack = above << kPlateBits | static_cast<Word>(kTurns * layer);
      if (levels == 1) {
        visit(stack, used | 1U << layer);
      } else {
        for_each_order(free, levels - 1, visit, stack, used | 1U << layer);
      }
    }
  }

  void begin_batch(int levels, int steps_back) {
    batch_.levels = levels;
    batch_.steps_back = steps_back;
    batch_.either_order = false;
    batch_.turns.fill(RunBatch<Word>::kAnyTurn);
  }

  /// Returns whether the batch is full.
  bool add_to_batch(Word stack, LayerSet below, LayerSet run) {
    const std::size_t at = batch_.size++;
    batch_.stacks[at] = stack;
    below_[at] = below;
    through_[at] = below | run;
    return at + 1 == kBatch;
  }

  /// Puts every run of `levels` layers on every set of `below` layers.
  void extend(int below, int levels) {
    begin_batch(levels, steps_back_);
    batch_.either_order = levels == 2;
    // A run in the very middle is also tried upside down, between the same two sets.
    const bool in_middle = problem_.ideas.turn_over && 2 * below + levels == plates_.side;
    const bool is_halved = in_middle || batch_.either_order;
    for (const LayerSet used : layer_sets(plates_.side, below)) {
      if (exits_[steps_back_][used] == 0 || problem_.search.stopped()) continue;
      for_each_order(plates_.all_layers() ^ used, levels, [&](Word stack, LayerSet run) {
        if (is_halved && plate_at(stack, 0) > plate_at(stack, levels - 1)) return;
        if (add_to_batch(stack, used, run)) record_batch();
      });
    }
    record_batch();
  }

  void record_batch() {
    const std::size_t size = batch_.size;
    for (int back = 0, most = steps_back_ - batch_.descents(); back <= most; ++back) {
      const BySet& entries = exits_[back];
      Batch<Word>& cells = batch_.cells[back];
      for (std::size_t at = 0; at < size; ++at) cells[at] = entries[below_[at]];
    }
    problem_.kernels.cross_runs(plates_, batch_);
    for (int back = batch_.descents(), most = steps_back_; back <= most; ++back) {
      BySet& exits = exits_[back];
      const Batch<Word>& cells = batch_.cells[back];
      for (std::size_t at = 0; at < size; ++at) exits[through_[at]] |= cells[at];
    }
    work_ += batch_.size * work_on_order(batch_.levels) * (batch_.either_order ? 2 : 1);
    batch_.size = 0;
    if (batch_.levels > 2) problem_.search.add_work(std::exchange(work_, 0));
  }

  /// Looks above each set of `levels` layers for a path with fewer steps back than `best`.
  void find_better_crossing(int levels, std::optional<Crossing>& best) const {
    int most = best ? best->before + best->after - 1 : steps_back_;
    for (const LayerSet lower : layer_sets(plates_.side, levels)) {
      if (exits_[steps_back_][lower] == 0) continue;
      for (int after = 0; after <= most; ++after) {
        const Word onward = plates_.half_turned(exits_[after][plates_.all_layers() ^ lower]);
        for (; most >= after && (exits_[most - after][lower] & onward) != 0; --most) {
          best = {lower, std::bit_floor(exits_[most - after][lower] & onward), most - after, after};
        }
      }
    }
  }

  [[nodiscard]] Stacking stacking_of(const Crossing& crossing) {
    const LayerSet upper = plates_.all_layers() ^ crossing.lower;
    const Word bottom = trace(crossing.lower, crossing.before, crossing.cell);
    const Word top = trace(upper, crossing.after, plates_.half_turned(crossing.cell));
    return to_stacking(bottom | turned_over(top, std::popcount(upper), plates_.side), plates_.side);
  }

  /// A stack of the layers `used` that a path leaves at one of `goals`, as the table promises.
  /// Its last run is found by going backwards from those, which is going forwards upside down.
  /// Every entry in the table came from some run, so one is found unless no layers are left.
  [[nodiscard]] Word trace(LayerSet used, int steps_back, Word goals) {
    const Word starts = plates_.half_turned(goals);
    std::optional<Entry> entry;
    for (int levels = 1; used != 0 && !entry; ++levels) {
      assert(levels <= longest_);
      begin_batch(levels, steps_back);
      for_each_order(used, levels, [&](Word stack, LayerSet run) {
        if (!entry && add_to_batch(stack, used ^ run, run)) entry = find_entry(starts);
      });
      if (!entry) entry = find_entry(starts);
    }
    if (!entry) return 0;
    const Entry turned = with_turns(*entry, starts);
    const Word run = turned_over(turned.stack, batch_.levels, std::popcount(used));
    return run | trace(turned.below, turned.steps_back, turned.cells);
  }

  /// Fixes the turn of one level after another.
  [[nodiscard]] Entry with_turns(Entry entry, Word starts) {
    Word turns = 0;
    for (int level = 0; level < batch_.levels; ++level) {
      std::optional<Entry> found;
      while (!found) {
        ++batch_.turns[level];
        assert(batch_.turns[level] < kTurns);
        add_to_batch(entry.stack, entry.below, 0);
        found = find_entry(starts);
      }
      entry = *found;
      turns |= static_cast<Word>(batch_.turns[level]) << kPlateBits * level;
    }
    entry.stack |= turns;
    return entry;
  }

  [[nodiscard]] std::optional<Entry> find_entry(Word starts) {
    for (int back = 0; back <= batch_.steps_back; ++back) {
      std::fill_n(batch_.cells[back].begin(), batch_.size, starts);
    }
    problem_.kernels.cross_runs(plates_, batch_);
    const std::size_t size = std::exchange(batch_.size, 0);
    for (std::size_t at = 0; at < size; ++at) {
      for (int back = batch_.descents(); back <= batch_.steps_back; ++back) {
        const int rest = batch_.steps_back - back;
        const Word cells = exits_[rest][below_[at]] & plates_.half_turned(batch_.cells[back][at]);
        if (cells != 0) return Entry{batch_.stacks[at], below_[at], rest, cells};
      }
    }
    return std::nullopt;
  }

  const Problem<Word>& problem_;
  const Plates<Word>& plates_;
  int longest_ = 0;
  int steps_back_;
  /// [k][set]: the cells at which a path leaves these layers after at most k steps back.
  std::array<BySet, kMostStepsBack + 1> exits_;
  RunBatch<Word> batch_;
  std::array<LayerSet, kBatch> below_;    ///< For each run of the batch, the layers below it.
  std::array<LayerSet, kBatch> through_;  ///< The layers below it, and its own.
  std::uint64_t work_ = 0;
};

}  // namespace puzzlebench::maze
