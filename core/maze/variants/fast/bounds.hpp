#pragma once

#include <atomic>
#include <memory>
#include <mutex>

#include "puzzlebench/core/maze/variants/fast/runs.hpp"
#include "puzzlebench/core/maze/variants/fast/shadow.hpp"

namespace puzzlebench::maze {

/// Raises the lower bound by the shadow and by ever longer runs, each when it is likely to pay. Any
/// task may use it.
template <class Word>
class Bounds {
 public:
  Bounds(const Problem<Word>& problem, int open_cells)
      : problem_(problem),
        search_(problem.search),
        side_(problem.plates.side),
        open_cells_(open_cells) {}

  /// Tries the bounds that are worth trying before any stacking. Returns whether they end the
  /// search.
  [[nodiscard]] bool decide_early() {
    // A small, sparse maze has fewer halves than the table of runs has entries.
    if (problem_.ideas.defer && side_ <= kJudgeSide && 3 * open_cells_ < side_ * side_ * side_)
      return false;
    // A dense maze without a direct path nearly always has one with a step back within a layer.
    // A sweep that has raised the bound has looked for both.
    if (problem_.ideas.direct && proven_ == direct_length(side_))
      try_runs(1, is_dense_ && problem_.ideas.runs ? 1 : 0);
    if (search_.stopped()) return true;
    if (problem_.ideas.envelope && !try_envelope()) return true;
    try_what_is_due();
    return search_.stopped();
  }

  /// Counts work on halves and cubes.
  void add_work(std::uint64_t work) {
    search_.add_work(work);
    spent_.fetch_add(work, std::memory_order_relaxed);
    const std::unique_lock lock(mutex_, std::try_to_lock);
    if (lock.owns_lock()) try_what_is_due();
  }

  [[nodiscard]] bool is_dense() const { return is_dense_; }

 private:
  /// Runs of up to this many layers are cheap enough to try before any path is known.
  static constexpr int kShortRun = 3;

  /// The shadow waits for about as much work as it costs at worst, which is a flood for each way to
  /// turn eight layers.
  static constexpr std::uint64_t kWorkBeforeShadow = 1 << 16;

  void try_what_is_due() {
    const bool has_waited =
        !problem_.ideas.defer || spent_.load(std::memory_order_relaxed) >= kWorkBeforeShadow;
    if (has_waited && std::exchange(shadow_untried_, false)) try_shadow();
    try_runs_that_are_due();
  }

  void try_shadow() {
    if (search_.best() != SearchState::kUnsolved) return;
    if (!Shadow<Word>(problem_.plates).has_walk()) raise_to(SearchState::kUnsolved);
  }

  /// Opening more cells lengthens no path. So no cube beats the one that has the union of all
  /// plates at every level. Returns whether that has a path.
  bool try_envelope() {
    Word any_plate = 0;
    for (const Word open : problem_.plates.open) any_plate |= open;
    Envelope<Word> envelope;
    envelope.fill(any_plate);
    std::array<Word, kSpareWords> cube{};
    problem_.kernels.measure(problem_.plates, envelope, SearchState::kUnsolved, {cube.data(), 1});
    raise_to(static_cast<int>(cube[0]));
    return cube[0] != 0;
  }

  /// Runs of n layers decide the paths with n - 1 steps back, and find many of those with n. The
  /// first is far cheaper, if the last table can be built on.
  void try_runs_that_are_due() {
    for (; is_due(next_run_) && !search_.stopped(); ++next_run_) {
      if (runs_ && runs_->steps_back() == next_run_ - 1) extend_runs(next_run_);
      const int steps_back = std::min(next_run_, best_steps_back() - 1);
      if (!search_.stopped()) try_runs(next_run_, steps_back);
    }
  }

  /// Runs wait until the stackings have cost as much as they will, which at most doubles the work.
  /// A dense maze has too many stackings to wait for, if the runs are short or can end the search.
  /// Long runs cost about as much as it takes to refute every stacking, so they wait for a path.
  [[nodiscard]] bool is_due(int longest) const {
    if (!problem_.ideas.runs || longest > kLongestRun || longest >= side_) return false;
    if (!problem_.ideas.defer) return true;
    if (is_dense_ && (longest <= kShortRun || best_steps_back() < kLongestRun)) return true;
    if (longest > kShortRun && search_.best() == SearchState::kUnsolved) return false;
    return spent_.load(std::memory_order_relaxed) >=
           Runs<Word>::cost(side_, std::max(longest, kShortRun));
  }

  void try_runs(int longest, int steps_back) {
    runs_ = std::make_unique<Runs<Word>>(problem_, steps_back);
    extend_runs(longest);
  }

  /// A path that this misses, and that beats the best, has at least `longest` steps back.
  void extend_runs(int longest) {
    runs_->offer_shortest(longest);
    if (!search_.expired()) raise_to(direct_length(side_) + 2 * longest);
  }

  void raise_to(int bound) {
    bound = std::min(bound, search_.best());
    if (bound <= proven_) return;
    proven_ = bound;
    search_.raise_lower_bound(bound);
  }

  [[nodiscard]] int best_steps_back() const { return (search_.best() - direct_length(side_)) / 2; }

  const Problem<Word>& problem_;
  Search<Stacking>& search_;
  int side_;
  int open_cells_;
  bool is_dense_ = maze::is_dense(open_cells_, side_);
  std::atomic<std::uint64_t> spent_ = 0;
  std::mutex mutex_;  ///< Guards the members below.
  std::unique_ptr<Runs<Word>> runs_;
  int next_run_ = 2;
  bool shadow_untried_ = problem_.ideas.shadow;
  int proven_ = std::max(direct_length(side_), search_.lower_bound());
};

}  // namespace puzzlebench::maze
