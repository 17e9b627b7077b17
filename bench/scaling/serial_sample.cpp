#include "puzzlebench/bench/scaling/serial_sample.hpp"

#include <algorithm>
#include <numeric>
#include <random>

#include "puzzlebench/bench/machine/load.hpp"

namespace puzzlebench::scaling {
namespace {

/// A steal, with the cache misses that follow it, takes about as long as this many empty tasks.
constexpr double kTasksInSteal = 10;

/// A slice adds an eighth to the sample, so the sample overruns a time limit by about that much.
constexpr std::size_t kGrowthDivisor = 8;

Seconds time_empty_task(const Workers& one_thread) {
  constexpr std::size_t kTimedTasks = 2048;  // They take far longer than reading the clock.
  constexpr std::size_t kWarmUpTasks = 256;  // The slice before them has emptied the caches.
  const auto nothing = [](std::size_t /*index*/) {};
  one_thread.for_each(kWarmUpTasks, nothing);
  const Seconds start = thread_cpu_time();
  one_thread.for_each(kTimedTasks, nothing);
  return (thread_cpu_time() - start) / kTimedTasks;
}

}  // namespace

SerialSample::SerialSample(Subject subject)
    : subject_(std::move(subject)), order_(subject_.instances.size()) {
  subject_.plan.split_depth = 0;
  std::iota(order_.begin(), order_.end(), 0);
  // NOLINTNEXTLINE(bugprone-random-generator-seed): a projection must repeat.
  std::shuffle(order_.begin(), order_.end(), std::mt19937(1));
}

std::optional<SerialSample::Slice> SerialSample::grow() {
  const auto left = std::span(order_).subspan(costs_.size());
  const auto indices = left.first(std::min(1 + costs_.size() / kGrowthDivisor, left.size()));
  if (indices.empty()) return std::nullopt;
  Slice slice{subject_.puzzle.pick(subject_.instances, indices),
              std::vector<InstanceCost>(indices.size())};

  const auto note_searches = [&](BatchUnit unit, TaskRunner& runner, SolveUnit solve) {
    if (!unit.sweep) slice.costs[unit.first].has_own_search = true;
    solve(runner);
  };
  const Clock::time_point wall_start = Clock::now();
  const Seconds cpu_start = thread_cpu_time();
  const std::vector<Result> results = subject_.solve(slice.instances, Workers(), note_searches);
  const Seconds cpu_time = thread_cpu_time() - cpu_start;
  if (results.empty()) return std::nullopt;

  for (std::size_t at = 0; at < indices.size(); ++at) {
    slice.costs[at].index = indices[at];
    slice.costs[at].work = results[at].work;
    work_ += static_cast<double>(results[at].work);
  }
  costs_.insert(costs_.end(), slice.costs.begin(), slice.costs.end());
  wall_time_ += Clock::now() - wall_start;
  empty_tasks_ += cpu_time / time_empty_task(one_thread_);
  return slice;
}

Overheads SerialSample::overheads() const {
  const double task = work_ / empty_tasks_;
  return {task, kTasksInSteal * task};
}

}  // namespace puzzlebench::scaling
