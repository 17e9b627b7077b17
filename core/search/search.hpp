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

template <class Solution>
struct Outcome {
  int answer = kNoSolution;
  bool proven = false;     ///< If false, time ran out and `answer` is only the best seen.
  std::uint64_t work = 0;  ///< In the variant's own unit.
  Solution solution{};     ///< Attains the answer, if Detail::solution was asked for.
  int lower_bound = 0;     ///< If it is not proven: no solution has a lower value than this.

  /// Time ran out. The answer may be proven all the same, by the lower bound, but the search's time
  /// and work are not those of a whole one.
  bool cut_off = false;
};

/// What the tasks of one search share, apart from the solution. Safe to use from any thread.
class SearchState {
 public:
  /// What best() returns until a solution is offered.
  static constexpr int kUnsolved = std::numeric_limits<int>::max();

  SearchState(int lower_bound, TaskRunner& runner, Detail detail, Clock::time_point deadline)
      : lower_bound_(lower_bound), runner_(runner), detail_(detail), deadline_(deadline) {}

  [[nodiscard]] int best() const { return best_.load(std::memory_order_relaxed); }
  [[nodiscard]] bool wants_solution() const { return detail_ == Detail::solution; }

  /// Time has run out. Every variant must then return promptly.
  [[nodiscard]] bool expired() const { return expired_.load(std::memory_order_relaxed); }

  /// Nothing better can exist, or time has run out.
  [[nodiscard]] bool stopped() const { return at_lower_bound() || expired(); }

  /// No solution has a lower value than this.
  [[nodiscard]] int lower_bound() const { return lower_bound_.load(std::memory_order_relaxed); }

  /// Records a proof that the answer is at least `bound`.
  void raise_lower_bound(int bound) { lower_bound_.store(bound, std::memory_order_relaxed); }

  [[nodiscard]] std::size_t wanted_tasks() const { return runner_.wanted_tasks(); }
  [[nodiscard]] bool has_idle_worker() const { return runner_.has_idle_worker(); }
  [[nodiscard]] std::size_t table_bytes() const { return runner_.table_bytes(); }

  /// Whether a variant that has cut `levels` levels into `tasks` tasks should cut one more, which
  /// gives `branches` times as many. `usual_levels` is as deep as it pays to go unasked.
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

  /// The same, with the names that recordings give the tasks.
  void for_each_task(std::size_t count, Task task, RootName name) {
    const auto unless_expired = [&](std::size_t index) {
      if (!expired()) task(index);
    };
    runner_.run_roots(count, unless_expired, name);
  }

  /// Counts work and looks at the clock. Inner loops use a WorkMeter.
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
  /// Tasks are still handed out after a search has stopped, which must not take long.
  static constexpr std::size_t kMostTasks = std::size_t{1} << 20;

  [[nodiscard]] bool at_lower_bound() const { return best() <= lower_bound(); }

  std::atomic<int> best_ = kUnsolved;
  std::atomic<bool> expired_ = false;
  std::atomic<int> lower_bound_;
  TaskRunner& runner_;
  Detail detail_;
  Deadline deadline_;
  // Written by every task, so kept off the line that they all read.
  alignas(kCacheLine) std::atomic<std::uint64_t> work_ = 0;
};

/// One search for the least value of a solution: all that a variant sees of the schedule.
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

/// One task's count of its work, passed on in lots so that tasks do not contend for a counter.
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
  static constexpr std::uint64_t kLot = 4096;

  void flush() {
    if (pending_ != 0) search_.add_work(pending_);
    pending_ = 0;
  }

  SearchState& search_;
  std::uint64_t pending_ = 0;
};

}  // namespace puzzlebench
