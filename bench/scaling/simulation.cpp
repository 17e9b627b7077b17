#include "puzzlebench/bench/scaling/simulation.hpp"

#include <algorithm>
#include <bit>
#include <functional>
#include <numeric>
#include <queue>
#include <tuple>
#include <utility>

#include "puzzlebench/core/schedule/schedule.hpp"
#include "puzzlebench/generators/families/random.hpp"

namespace puzzlebench::scaling {
namespace {

template <class Item>
using MinHeap = std::priority_queue<Item, std::vector<Item>, std::greater<>>;

template <class Item>
Item pop(MinHeap<Item>& heap) {
  const Item least = heap.top();
  heap.pop();
  return least;
}

/// The tasks that a core has yet to start.
struct TaskRange {
  std::size_t next = 0;
  std::size_t end = 0;
  double since = 0;  ///< When the range came to that core.

  [[nodiscard]] bool empty() const { return next == end; }
};

/// Takes the later half of a random core's range. Some task must be left.
TaskRange steal(std::vector<TaskRange>& ranges, Random& random) {
  std::vector<TaskRange*> victims;
  for (TaskRange& range : ranges) {
    if (!range.empty()) victims.push_back(&range);
  }
  TaskRange& victim = *random.pick(victims);
  const std::size_t middle = std::midpoint(victim.next, victim.end);
  return {middle, std::exchange(victim.end, middle), victim.since};
}

double steal_once(std::span<const LoopTask> tasks, int cores, Overheads overheads, Random random) {
  MinHeap<std::pair<double, int>> free_cores;  // When a core is free, and which it is.
  for (int core = 0; core < cores; ++core) free_cores.emplace(0, core);
  std::vector<TaskRange> ranges(cores);
  ranges[0].end = tasks.size();

  double finish = 0;
  for (std::size_t started = 0; started < tasks.size(); ++started) {
    auto [now, core] = pop(free_cores);
    TaskRange& own = ranges[core];
    if (own.empty()) {
      own = steal(ranges, random);
      now = own.since = std::max(now, own.since) + overheads.steal;
    }
    now += overheads.task + tasks[own.next++].work;
    finish = std::max(finish, now);
    free_cores.emplace(now, core);
  }
  return finish + overheads.steal;  // The loop's end is passed back to its first core.
}

}  // namespace

std::size_t TaskGraphBuilder::wanted_tasks() const {
  return ScheduledRunner::kTasksPerThread * cores_;
}

// Whether a core is idle depends on tasks that have not run yet. So one is taken to be idle until
// there is a task for each, and after that whenever a task has outgrown the size that is wanted.
bool TaskGraphBuilder::has_idle_worker() const {
  return breadth_ < cores_ || graph_[current_].work * static_cast<double>(wanted_tasks()) >
                                  static_cast<double>(serial_work_);
}

void TaskGraphBuilder::count_work(std::uint64_t work) {
  work_ += work;
  graph_[current_].work += static_cast<double>(work);
}

std::size_t TaskGraphBuilder::fork(std::size_t tasks) {
  const std::size_t first = graph_.size();
  graph_.resize(first + tasks, {.join = first + tasks});
  graph_.push_back({.join = std::exchange(graph_[current_].join, {}), .predecessors = tasks});
  graph_[current_].first_task = first;
  graph_[current_].tasks = tasks;
  return first;
}

// Work stealing leaves each core with a contiguous range of the loop. The core that has done least
// work starts the next task.
void TaskGraphBuilder::run(std::size_t count, Task task) {
  if (count < 2) return ForwardingRunner::run(count, task);
  MinHeap<std::tuple<std::uint64_t, std::size_t, std::size_t>> ranges;  // Work done, next and end.
  const std::size_t used = std::min(count, cores_);
  for (std::size_t core = 0; core < used; ++core)
    ranges.emplace(0, core * count / used, (core + 1) * count / used);

  const std::size_t first = fork(count);
  const std::size_t outer_breadth = std::exchange(breadth_, std::min(cores_, breadth_ * count));
  for (std::size_t started = 0; started < count; ++started) {
    const auto [done, index, end] = pop(ranges);
    const std::uint64_t before = work_;
    current_ = first + started;
    task(index);
    if (index + 1 < end) ranges.emplace(done + 1 + work_ - before, index + 1, end);
  }
  breadth_ = outer_breadth;
  current_ = first + count;
}

double list_scheduling_time(const TaskGraph& graph, int cores, Overheads overheads) {
  if (graph.size() == 1) return graph[0].work;
  std::vector<std::pair<std::size_t, double>> arrivals(graph.size());  // How many, and the latest.
  MinHeap<double> free_at({}, std::vector<double>(cores));
  MinHeap<std::pair<double, std::size_t>> ready;  // When a strand is ready, and which it is.
  ready.emplace(0, 0);
  double finish = 0;
  while (!ready.empty()) {
    const auto [since, index] = pop(ready);
    const Strand& strand = graph[index];
    const double start = std::max(since, pop(free_at));
    const double end = start + strand.work + (index > 0 ? overheads.task : 0);
    free_at.push(end);
    finish = std::max(finish, end);

    for (std::size_t task = 0; task < strand.tasks; ++task) {
      const auto steals = std::bit_width(std::min<std::size_t>(task, cores - 1));
      ready.emplace(end + static_cast<double>(steals) * overheads.steal, strand.first_task + task);
    }
    if (!strand.join) continue;
    auto& [arrived, latest] = arrivals[*strand.join];
    latest = std::max(latest, end);
    if (++arrived == graph[*strand.join].predecessors)
      ready.emplace(latest + overheads.steal, *strand.join);
  }
  return finish;
}

double work_stealing_time(std::span<const LoopTask> tasks, int cores, Overheads overheads) {
  // Among many tasks chance evens out, so fewer simulations will do.
  constexpr std::size_t kTasksInAllSimulations = 4096;
  constexpr std::size_t kMostSimulations = 16;
  const std::size_t simulations =
      std::clamp<std::size_t>(kTasksInAllSimulations / (tasks.size() + 1), 1, kMostSimulations);
  double total = 0;
  for (std::size_t seed = 0; seed < simulations; ++seed)
    total += steal_once(tasks, cores, overheads, Random(1, seed));
  return total / static_cast<double>(simulations);
}

double lazy_splitting_time(std::span<const LoopTask> tasks, int cores) {
  using Core = std::pair<double, double>;  // When its last task would end, and that task's speedup.
  MinHeap<Core> busy({}, std::vector<Core>(cores, {0, 1}));
  for (const LoopTask& task : tasks) busy.emplace(pop(busy).first + task.work, task.speedup);
  const double first_idle = busy.top().first;
  double work_left = 0;
  double critical_path = 0;
  while (!busy.empty()) {
    const auto [end, speedup] = pop(busy);
    work_left += end - first_idle;
    critical_path = std::max(critical_path, (end - first_idle) / speedup);
  }
  return first_idle + std::max(work_left / cores, critical_path);
}

}  // namespace puzzlebench::scaling
