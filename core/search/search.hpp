#pragma once

#include <atomic>
#include <cstdint>
#include <limits>
#include <mutex>

#include "puzzlebench/core/search/deadline.hpp"
#include "puzzlebench/core/search/task_runner.hpp"
#include "puzzlebench/core/support/clock.hpp"

namespace puzzlebench {

/// The answer of an instance that has no solution.
inline constexpr int kNoSolution = -1;

/// Whether the caller will look at the solution, or at the answer alone.
enum class Detail { answer, solution };

/// The result of one search.
template <class Solution>
struct Outcome {
  int answer = kNoSolution;
  bool proven = false;     ///< If false, time ran out and `answer` is only the best seen.
  std::uint64_t work = 0;  ///< The work done, in the variant's own unit.
  Solution solution{};     ///< It attains the answer, if Detail::solution was asked for.
  int lower_bound = 0;     ///< An unproven answer is known to be at least this.

  /// Whether time ran out. The lower bound may still prove the answer, but the time and work are
  /// not those of a complete search.
  bool cut_off = false;
};

/// The state that the tasks of one search have in common, apart from the solution. It is safe to
/// use from any thread.
class SearchState {
 public:
  /// What best() returns until a solution is offered.
  static constexpr int kUnsolved = std::numeric_limits<int>::max();

  SearchState(int lower_bound, TaskRunner& runner, Detail detail, Clock::time_point deadline)
      : lower_bound_(lower_bound), runner_(runner), detail_(detail), deadline_(deadline) {}

  /// The least value that has been offered: the upper bound for branch and bound.
  [[nodiscard]] int best() const { return best_.load(std::memory_order_relaxed); }
  /// If this is false, only the value matters, and a variant may offer an empty solution.
  [[nodiscard]] bool wants_solution() const { return detail_ == Detail::solution; }

  /// Whether time has run out, or the search was cancelled. Every variant must then return
  /// promptly. Only add_work() updates this.
  [[nodiscard]] bool expired() const { return expired_.load(std::memory_order_relaxed); }

  /// Whether the search has expired, or best() has met the lower bound.
  [[nodiscard]] bool stopped() const { return at_lower_bound() || expired(); }

  /// No solution has a lower value than this.
  [[nodiscard]] int lower_bound() const { return lower_bound_.load(std::memory_order_relaxed); }

  /// Records a proof that the answer is at least `bound`, which must not be below lower_bound().
  void raise_lower_bound(int bound) { lower_bound_.store(bound, std::memory_order_relaxed); }

  // TaskRunner explains these three.
  [[nodiscard]] std::size_t wanted_tasks() const { return runner_.wanted_tasks(); }
  [[nodiscard]] bool has_idle_worker() const { return runner_.has_idle_worker(); }
  [[nodiscard]] std::size_t table_bytes() const { return runner_.table_bytes(); }

  /// Whether a variant that has cut `levels` levels of its tree into `tasks` tasks should cut one
  /// more, which gives `branches` times as many. Unless the user sets a split depth, it cuts at
  /// most `usual_levels`.
  [[nodiscard]] bool should_split(int levels, int usual_levels, std::size_t tasks,
                                  std::size_t branches) const {
    const int depth = runner_.split_depth();
    if (depth == 0) return levels < usual_levels && tasks < wanted_tasks();
    return levels < depth && tasks * branches <= kMostTasks;
  }

  /// Runs task(0) to task(count - 1), perhaps at the same time, and waits for them.
  void for_each_task(std::size_t count, Task task) {
    runner_.run(count, [&](std::size_t index) {
      if (!expired()) task(index);
    });
  }

  /// This overload also names the tasks, for recordings.
  void for_each_task(std::size_t count, Task task, RootName name) {
    const auto unless_expired = [&](std::size_t index) {
      if (!expired()) task(index);
    };
    runner_.run_roots(count, unless_expired, name);
  }

  /// Counts work, and checks the deadline. An inner loop should use a WorkMeter instead.
  void add_work(std::uint64_t work) {
    work_.fetch_add(work, std::memory_order_relaxed);
    runner_.count_work(work);
    if (deadline_.passed() || runner_.cancelled()) expired_ = true;
  }

 protected:
  void set_best(int value) { best_.store(value, std::memory_order_relaxed); }
  [[nodiscard]] bool proven() const { return at_lower_bound() || !expired(); }
  [[nodiscard]] std::uint64_t work() const { return work_; }

 private:
  static constexpr std::size_t kCacheLine = 64;
  /// The most tasks in a split. They are still handed out after a search has stopped, and that must
  /// not take long.
  static constexpr std::size_t kMostTasks = std::size_t{1} << 20;

  [[nodiscard]] bool at_lower_bound() const { return best() <= lower_bound(); }

  std::atomic<int> best_ = kUnsolved;
  std::atomic<bool> expired_ = false;
  std::atomic<int> lower_bound_;
  TaskRunner& runner_;
  Detail detail_;
  Deadline deadline_;
  // Every task writes this, so it is kept off the cache line that they all read.
  alignas(kCacheLine) std::atomic<std::uint64_t> work_ = 0;
};

/// One search for the least value of a solution. This is a variant's only link to the schedule.
/// docs/extending.md shows how to use it.
template <class Solution>
class Search : public SearchState {
 public:
  using SearchState::SearchState;

  /// Keeps `solution` if its value is the least so far.
  void offer(int value, const Solution& solution) {
    if (value >= best()) return;
    const std::scoped_lock lock(mutex_);
    if (value >= best()) return;
    set_best(value);
    solution_ = solution;
  }

  [[nodiscard]] Outcome<Solution> outcome() const {
    return {best() == kUnsolved ? kNoSolution : best(),
            proven(),
            work(),
            solution_,
            lower_bound(),
            expired()};
  }

 private:
  std::mutex mutex_;
  Solution solution_{};
};

/// Counts one task's work, and passes it to the search in bulk, so that tasks do not contend for a
/// counter. That is also when the deadline is checked.
class WorkMeter {
 public:
  explicit WorkMeter(SearchState& search) : search_(search) {}
  WorkMeter(const WorkMeter&) = delete;
  WorkMeter& operator=(const WorkMeter&) = delete;
  ~WorkMeter() { flush(); }

  void add(std::uint64_t work = 1) {
    pending_ += work;
    if (pending_ >= kLot) flush();
  }

 private:
  /// This much work takes far longer than a check of the clock, and far less than a usual time
  /// limit.
  static constexpr std::uint64_t kLot = 4096;

  void flush() {
    if (pending_ != 0) search_.add_work(pending_);
    pending_ = 0;
  }

  SearchState& search_;
  std::uint64_t pending_ = 0;
};

}  // namespace puzzlebench
