#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "puzzlebench/core/schedule/observer.hpp"

// Task graphs and simulated schedulers. Each scheduler returns a makespan: the time at which the
// last core finishes, in units of work.

namespace puzzlebench::scaling {

/// A node of a task graph: work that one core does without waiting for any other.
struct Strand {
  double work = 0;
  std::optional<std::size_t> join{};  ///< The strand that waits for this one.
  std::size_t predecessors = 0;       ///< How many strands this one waits for.
  std::size_t first_task = 0;  ///< If this strand ends by forking, the tasks' strands start here.
  std::size_t tasks = 0;
};

/// The fork-join graph of nested parallel loops. It begins with strand 0.
using TaskGraph = std::vector<Strand>;

/// Runs one search on the calling thread, split as it would be for many cores, and builds its task
/// graph. The tasks run in the order in which those cores would start them, so each prunes with
/// about the bound that it would have had. Time is counted in work, which is the same on every run.
class TaskGraphBuilder final : public ForwardingRunner {
 public:
  TaskGraphBuilder(TaskRunner& inner, int cores, std::uint64_t serial_work)
      : ForwardingRunner(inner), cores_(cores), serial_work_(serial_work) {}

  [[nodiscard]] std::size_t wanted_tasks() const override;
  [[nodiscard]] bool has_idle_worker() const override;
  void run(std::size_t count, Task task) override;
  void count_work(std::uint64_t work) override;

  [[nodiscard]] const TaskGraph& graph() const { return graph_; }

 private:
  /// Ends the current strand with a loop. Adds a strand for each task and then one for what follows
  /// the loop, and returns the first of them.
  std::size_t fork(std::size_t tasks);

  std::size_t cores_;
  std::uint64_t serial_work_;
  TaskGraph graph_{Strand{}};
  std::size_t current_ = 0;
  std::size_t breadth_ = 1;  ///< How many tasks there would be if all were split like this one.
  std::uint64_t work_ = 0;
};

/// What scheduling costs, in units of work.
struct Overheads {
  double task = 0;   ///< The cost of making and starting a task.
  double steal = 0;  ///< The cost of passing a task to another core.
};

/// List scheduling gives each strand, once it is ready, to the core that is free first. A loop
/// reaches twice as many cores with each steal, and its join costs one more.
[[nodiscard]] double list_scheduling_time(const TaskGraph& graph, int cores, Overheads overheads);

/// A task of the loop over a data set.
struct LoopTask {
  double work = 0;
  double speedup = 1;  ///< Its speedup if all cores help with it.
};

/// Under work stealing, a core works through its range of tasks in order, and an idle core takes
/// the later half of another's. The result is a mean over several seeded choices of victims.
[[nodiscard]] double work_stealing_time(std::span<const LoopTask> tasks, int cores,
                                        Overheads overheads);

/// Lazy splitting gives each task whole to the core that is free first, until a core finds none
/// left. From then on all cores help with the tasks that are still running.
[[nodiscard]] double lazy_splitting_time(std::span<const LoopTask> tasks, int cores);

}  // namespace puzzlebench::scaling
