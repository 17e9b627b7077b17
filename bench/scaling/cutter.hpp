#pragma once

#include "puzzlebench/bench/scaling/task_graph.hpp"
#include "puzzlebench/core/schedule/observer.hpp"

namespace puzzlebench {

/// Runs one search on the calling thread, cut as it would be for many cores, and notes its tasks.
/// They run in the order in which those cores would start them, so each finds about the bound that
/// it would have found. Time is counted in work, and so the graph is the same on every run.
class Cutter final : public ForwardingRunner {
 public:
  Cutter(TaskRunner& inner, int cores, std::uint64_t serial_work)
      : ForwardingRunner(inner), cores_(cores), serial_work_(serial_work) {}

  [[nodiscard]] std::size_t wanted_tasks() const override;
  [[nodiscard]] bool has_idle_worker() const override;
  void run(std::size_t count, Task task) override;
  void count_work(std::uint64_t work) override;

  [[nodiscard]] const TaskGraph& graph() const { return graph_; }

 private:
  std::size_t cores_;
  std::uint64_t serial_work_;
  TaskGraph graph_;
  std::size_t step_ = 0;
  std::size_t breadth_ = 1;  ///< How many tasks there would be, if all were split like this one.
  std::uint64_t work_ = 0;
};

}  // namespace puzzlebench
