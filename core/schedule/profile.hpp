#pragma once

#include <mutex>
#include <vector>

#include "puzzlebench/core/schedule/schedule.hpp"

namespace puzzlebench {

/// Where the time of a batch went, by worker and by task.
class Profile {
 public:
  Profile(const Workers& workers, Schedule schedule)
      : workers_(workers), schedule_(schedule), busy_(workers.threads()) {}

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

  const Workers& workers_;
  Schedule schedule_;
  std::mutex mutex_;
  std::vector<Seconds> busy_;
  Seconds critical_path_{};
  std::size_t tasks_ = 0;
};

}  // namespace puzzlebench
