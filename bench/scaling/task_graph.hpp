#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

namespace puzzlebench {

/// What scheduling costs, in the unit of a graph's work.
struct Overheads {
  double task = 0;   ///< To make and start one.
  double steal = 0;  ///< To pass one to another core.
};

/// A computation of nested parallel loops, as steps that run without waiting. It begins as step 0.
class TaskGraph {
 public:
  void add_work(std::size_t step, double work) { steps_[step].work += work; }
  [[nodiscard]] double work_of(std::size_t step) const { return steps_[step].work; }

  /// Ends `step` with a loop. Returns the first of `count` consecutive steps, which begin its tasks
  /// in the order in which they would start. The step after them is what follows the loop.
  std::size_t fork(std::size_t step, std::size_t count);

  /// The time that one core needs.
  [[nodiscard]] double total(Overheads overheads) const;

  /// The time that a greedy scheduler needs: each step goes to the core that is free first. A
  /// loop reaches twice as many cores with each steal, and its end costs one more.
  [[nodiscard]] double replay(int cores, Overheads overheads) const;

 private:
  struct Step {
    double work = 0;
    std::optional<std::size_t> join{};  ///< The step that waits for this one.
    std::size_t first_task = 0;         ///< Of the loop that it ends with,
    std::size_t tasks = 0;              ///< which has this many.
    std::size_t awaited = 0;
  };

  std::vector<Step> steps_{Step{}};
};

struct SplittableTask {
  double work = 0;
  double speedup = 1;  ///< If all cores help with it.
};

/// The time that lazy splitting needs. Each task goes whole to the core that is free first, until a
/// core finds none left. From then on all cores share the tasks that are still running.
[[nodiscard]] double replay_lazily(std::span<const SplittableTask> tasks, int cores);

}  // namespace puzzlebench
