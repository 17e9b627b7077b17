#include "puzzlebench/bench/scaling/task_graph.hpp"

#include <algorithm>
#include <bit>
#include <cassert>
#include <functional>
#include <queue>
#include <utility>

namespace puzzlebench {
namespace {

template <class T>
using EarliestFirst = std::priority_queue<T, std::vector<T>, std::greater<>>;

}  // namespace

std::size_t TaskGraph::fork(std::size_t step, std::size_t count) {
  assert(count > 0 && steps_[step].tasks == 0);
  const std::size_t first = steps_.size();
  steps_.resize(first + count, {.join = first + count});
  steps_.push_back({.join = std::exchange(steps_[step].join, std::nullopt), .awaited = count});
  steps_[step].first_task = first;
  steps_[step].tasks = count;
  return first;
}

double TaskGraph::total(Overheads overheads) const {
  double total = overheads.task * static_cast<double>(steps_.size() - 1);
  for (const Step& step : steps_) total += step.work;
  return total;
}

double TaskGraph::replay(int cores, Overheads overheads) const {
  if (steps_.size() == 1) return steps_[0].work;
  struct Arrivals {
    std::size_t count = 0;
    double last = 0;
  };
  const auto others = static_cast<std::size_t>(cores - 1);
  std::vector<Arrivals> arrivals(steps_.size());
  EarliestFirst<double> free_at({}, std::vector<double>(cores));
  EarliestFirst<std::pair<double, std::size_t>> ready;
  ready.emplace(0, 0);
  double finish = 0;
  while (!ready.empty()) {
    const auto [since, index] = ready.top();
    ready.pop();
    const Step& step = steps_[index];
    const double end =
        std::max(since, free_at.top()) + step.work + (index > 0 ? overheads.task : 0);
    free_at.pop();
    free_at.push(end);
    finish = std::max(finish, end);

    for (std::size_t task = 0; task < step.tasks; ++task) {
      const auto steals = static_cast<double>(std::bit_width(std::min(task, others)));
      ready.emplace(end + steals * overheads.steal, step.first_task + task);
    }
    if (!step.join) continue;
    Arrivals& arrived = arrivals[*step.join];
    arrived = {arrived.count + 1, std::max(arrived.last, end)};
    if (arrived.count == steps_[*step.join].awaited) {
      ready.emplace(arrived.last + overheads.steal, *step.join);
    }
  }
  return finish;
}

double replay_lazily(std::span<const SplittableTask> tasks, int cores) {
  using Core = std::pair<double, double>;  // When its last task would end, and that one's speedup.
  EarliestFirst<Core> busy({}, std::vector<Core>(cores, {0, 1}));
  for (const SplittableTask& task : tasks) {
    const double start = busy.top().first;
    busy.pop();
    busy.emplace(start + task.work, task.speedup);
  }
  const double first_idle = busy.top().first;
  double work_left = 0;
  double critical_path = 0;
  for (; !busy.empty(); busy.pop()) {
    const auto [end, speedup] = busy.top();
    work_left += end - first_idle;
    critical_path = std::max(critical_path, (end - first_idle) / speedup);
  }
  return first_idle + std::max(work_left / cores, critical_path);
}

}  // namespace puzzlebench
