#include "puzzlebench/bench/scaling/task_counter.hpp"

#include <algorithm>

namespace puzzlebench {

class TaskCounter::Runner final : public ForwardingRunner {
 public:
  Runner(TaskRunner& inner, std::string_view root_task)
      : ForwardingRunner(inner), root_task_(root_task) {}

  void run(std::size_t count, Task task) override {
    tasks += count;
    ForwardingRunner::run(count, task);
  }

  // Tasks are named after their roots, so deeper ones share a name with their neighbours. A name
  // such as "order 0 2 1" starts with the last word of the puzzle's "layer order".
  void run_roots(std::size_t count, Task task, RootName name) override {
    const std::string first = count > 0 ? name(0) : "";
    if (root_task_.ends_with(first.substr(0, first.find(' '))) && (count < 2 || name(1) != first))
      roots += count;
    run(count, task);
  }

  std::atomic<std::uint64_t> tasks = 0;
  std::atomic<std::uint64_t> roots = 0;

 private:
  std::string_view root_task_;
};

void TaskCounter::observe(BatchUnit unit, TaskRunner& runner, FunctionRef<void(TaskRunner&)> body) {
  Runner counting(runner, root_task_);
  body(counting);
  ++(unit.sweep ? sweeps_ : searches_);
  if (unit.sweep) return;
  tasks_[unit.first] = counting.tasks;
  if (counting.roots != counting.tasks) only_roots_ = false;
}

std::optional<TaskCount> TaskCounter::count_under(Schedule schedule) const {
  if (schedule == Schedule::instances) {
    // Sweeps that left every instance to a search of its own were no tasks to speak of.
    const std::uint64_t tasks = searches_ + (searches_ < tasks_.size() ? sweeps_.load() : 0);
    return TaskCount{tasks, tasks};
  }
  if (schedule != Schedule::search) return std::nullopt;
  const auto [fewest, most] = std::ranges::minmax(tasks_);
  return TaskCount{fewest, most, std::string(only_roots_ && most > 0 ? root_task_ : "")};
}

}  // namespace puzzlebench
