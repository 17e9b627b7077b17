#pragma once

#include <atomic>
#include <mutex>
#include <vector>

#include "puzzlebench/core/schedule/schedule.hpp"

namespace puzzlebench {

/// Where the time of a batch went, by worker and by task.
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

  /// The time that any number of cores would need: the longest tasks that must follow each other,
  /// and what lies between them. No speedup can pass total() / critical_path().
  [[nodiscard]] Seconds critical_path() const { return critical_path_; }

 private:
  class TimingRunner;

  /// The parallel loops that one task has run.
  struct Loops {
    Seconds elapsed{};
    Seconds longest_paths{};
  };

  /// Runs a task, and returns the time that it would take on any number of cores.
  Seconds time_task(FunctionRef<void()> task);

  const Workers& workers_;
  Schedule schedule_;
  std::vector<Seconds> busy_;
  std::vector<Loops*> running_;  ///< For each worker, those of its innermost task.
  std::atomic<std::size_t> tasks_ = 0;
  std::mutex mutex_;
  Seconds critical_path_{};
};

}  // namespace puzzlebench
