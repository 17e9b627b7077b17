#include "puzzlebench/bench/scaling/survey.hpp"

#include <algorithm>
#include <ctime>
#include <numeric>
#include <random>

namespace puzzlebench {
namespace {

/// A steal, with the cache misses that follow it, takes about as long as this many empty tasks.
constexpr double kTasksInSteal = 10;

/// The CPU time of the calling thread, which other processes do not inflate.
Seconds thread_time() {
  timespec time{};
  ::clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

}  // namespace

std::vector<Result> Subject::solve(const Instances& some, const Workers& workers,
                                   Observer& observer) const {
  Plan observed = plan;
  observed.profile = nullptr;
  observed.observer = &observer;
  std::vector<Result> results = puzzle.solve(variant, some, workers, observed);
  if (!std::ranges::all_of(results, &Result::finished)) results.clear();
  return results;
}

Survey::Survey(Subject subject) : subject_(std::move(subject)), order_(subject_.instances.size()) {
  subject_.plan.split_depth = 0;
  std::iota(order_.begin(), order_.end(), 0);
  // NOLINTNEXTLINE(bugprone-random-generator-seed): a projection must repeat.
  std::shuffle(order_.begin(), order_.end(), std::mt19937(1));
}

std::optional<Survey::Slice> Survey::next() {
  const std::size_t done = costs_.size();
  const auto places = std::span(order_).subspan(done, std::min(1 + done / 8, order_.size() - done));
  if (places.empty()) return std::nullopt;
  Slice slice{subject_.puzzle.pick(subject_.instances, places), std::vector<Cost>(places.size())};

  Observing note_searches([&](BatchUnit unit, TaskRunner& runner, Observing::Body body) {
    if (!unit.sweep) slice.costs[unit.first].swept = false;
    body(runner);
  });
  const Clock::time_point wall_start = Clock::now();
  const Seconds start = thread_time();
  const std::vector<Result> results = subject_.solve(slice.instances, Workers(), note_searches);
  const Seconds elapsed = thread_time() - start;
  if (results.empty()) return std::nullopt;

  for (std::size_t at = 0; at < places.size(); ++at) {
    slice.costs[at].place = places[at];
    slice.costs[at].work = results[at].work;
    work_ += static_cast<double>(results[at].work);
  }
  costs_.insert(costs_.end(), slice.costs.begin(), slice.costs.end());
  time_ += Clock::now() - wall_start;
  time_in_tasks_ += elapsed / time_empty_task();
  return slice;
}

Seconds Survey::time_empty_task() const {
  constexpr std::size_t kTasks = 2048;
  const auto nothing = [](std::size_t /*index*/) {};
  one_thread_.for_each(kTasks / 8, nothing);  // The slice has emptied the caches.
  const Seconds start = thread_time();
  one_thread_.for_each(kTasks, nothing);
  return (thread_time() - start) / kTasks;
}

Overheads Survey::overheads() const {
  const double task = work_ / time_in_tasks_;
  return {task, kTasksInSteal * task};
}

}  // namespace puzzlebench
