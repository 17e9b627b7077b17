#pragma once

#include <atomic>
#include <mutex>
#include <vector>

#include "puzzlebench/core/schedule/schedule.hpp"

namespace puzzlebench {

/// Measures a batch's busy time on each worker, and its critical path.
class Profile {
 public:
  Profile(const Workers& workers, Schedule schedule)
      : workers_(workers),
        schedule_(schedule),
        busy_(workers.threads()),
        running_(workers.threads()) {}

  /// Runs and times one unit of the batch, an instance or a sweep. `body` must start its root
  /// tasks through the runner that it is given, which passes them on to `runner`.
  void observe(TaskRunner& runner, FunctionRef<void(TaskRunner&)> body);

  /// Each worker's time inside tasks.
  [[nodiscard]] const std::vector<Seconds>& busy() const { return busy_; }
  [[nodiscard]] Seconds total() const;
  [[nodiscard]] std::size_t tasks() const { return tasks_; }

  /// The length of the longest chain of tasks that must follow each other, which is the time that
  /// unlimited cores would need. No speedup can exceed total() / critical_path().
  [[nodiscard]] Seconds critical_path() const { return critical_path_; }

 private:
  class TimingRunner;

  /// The parallel loops that one task has run.
  struct Loops {
    Seconds elapsed{};
    Seconds longest_paths{};
  };

  /// Runs a task, and returns its critical path.
  Seconds time_task(FunctionRef<void()> task);

  const Workers& workers_;
  Schedule schedule_;
  std::vector<Seconds> busy_;
  std::vector<Loops*> running_;  ///< For each worker, the loops of its innermost task.
  std::atomic<std::size_t> tasks_ = 0;
  std::mutex mutex_;
  Seconds critical_path_{};
};

}  // namespace puzzlebench
