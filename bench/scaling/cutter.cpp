#include "puzzlebench/bench/scaling/cutter.hpp"

#include <algorithm>
#include <functional>
#include <queue>
#include <tuple>
#include <utility>
#include <vector>

#include "puzzlebench/core/schedule/schedule.hpp"

namespace puzzlebench {

std::size_t Cutter::wanted_tasks() const { return ScheduledRunner::kTasksPerThread * cores_; }

// Whether a core is idle depends on tasks that have not run yet. So one is taken to be idle until
// there is a task for each, and after that whenever a task has outgrown the size that is wanted.
bool Cutter::has_idle_worker() const {
  return breadth_ < cores_ || graph_.work_of(step_) * static_cast<double>(wanted_tasks()) >
                                  static_cast<double>(serial_work_);
}

void Cutter::count_work(std::uint64_t work) {
  work_ += work;
  graph_.add_work(step_, static_cast<double>(work));
}

// Stealing halves leaves each core with a block of the loop. The core that has done least goes on.
void Cutter::run(std::size_t count, Task task) {
  if (count < 2) return ForwardingRunner::run(count, task);
  using Block = std::tuple<std::uint64_t, std::size_t, std::size_t>;  // Work done, next and end.
  std::priority_queue<Block, std::vector<Block>, std::greater<>> blocks;
  const std::size_t shares = std::min(count, cores_);
  for (std::size_t share = 0; share < shares; ++share) {
    blocks.emplace(0, share * count / shares, (share + 1) * count / shares);
  }

  const std::size_t first = graph_.fork(step_, count);
  const std::size_t outer_breadth = std::exchange(breadth_, std::min(cores_, breadth_ * count));
  for (std::size_t started = 0; started < count; ++started) {
    const auto [done, index, end] = blocks.top();
    blocks.pop();
    const std::uint64_t before = work_;
    step_ = first + started;
    task(index);
    if (index + 1 < end) blocks.emplace(done + 1 + work_ - before, index + 1, end);
  }
  breadth_ = outer_breadth;
  step_ = first + count;
}

}  // namespace puzzlebench
