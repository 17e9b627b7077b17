#pragma once

#include <atomic>
#include <optional>
#include <string_view>
#include <vector>

#include "puzzlebench/bench/runs/run.hpp"
#include "puzzlebench/core/schedule/schedule.hpp"

namespace puzzlebench {

/// Counts the tasks of one pass over a batch, so that a report can say what was split.
class TaskCounter final : public Observer {
 public:
  /// For `root_task`, see AnyPuzzle.
  TaskCounter(std::size_t instances, std::string_view root_task)
      : root_task_(root_task), tasks_(instances) {}

  void observe(BatchUnit unit, TaskRunner& runner, FunctionRef<void(TaskRunner&)> body) override;

  /// Nothing for `auto`, whose tasks depend on when a core is idle.
  [[nodiscard]] std::optional<TaskCount> count_under(Schedule schedule) const;

 private:
  class Runner;

  std::string_view root_task_;
  std::vector<std::uint64_t> tasks_;  // In each instance's search.
  std::atomic<std::uint64_t> searches_ = 0;
  std::atomic<std::uint64_t> sweeps_ = 0;
  std::atomic<bool> only_roots_ = true;
};

}  // namespace puzzlebench
