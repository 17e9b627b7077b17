#include "puzzlebench/core/schedule/schedule.hpp"

#include <algorithm>

#include "puzzlebench/core/schedule/profile.hpp"
#include "puzzlebench/core/support/error.hpp"

namespace puzzlebench {

void refuse_split_depth(std::string_view variant) {
  throw Error("the variant " + quote(variant) +
              " chooses its own tasks, so it takes no split depth: name a plain variant");
}

bool ScheduledRunner::shares_tasks() const {
  return plan_.schedule == Schedule::search ||
         (plan_.schedule == Schedule::automatic && workers_.threads() > 1);
}

std::size_t ScheduledRunner::wanted_tasks() const {
  return shares_tasks() && workers_.threads() > 1 ? kTasksPerThread * workers_.threads() : 1;
}

bool ScheduledRunner::has_idle_worker() const { return wanted_tasks() > 1 && workers_.any_idle(); }

void ScheduledRunner::run(std::size_t count, Task task) {
  if (!shares_tasks() || count < 2) return TaskRunner::run(count, task);
  if (in_loop_) return spread(count, task, workers_, plan_);
  // An instance's time is its own only if its thread takes on no other while it waits. Inner loops
  // share this isolation, so that the thread can help with them.
  in_loop_ = true;
  workers_.isolate([&] { spread(count, task, workers_, plan_); });
  in_loop_ = false;
}

void spread(std::size_t count, Task task, const Workers& workers, const Plan& plan) {
  if (plan.schedule == Schedule::automatic) return workers.for_each_lazily(count, task);
  workers.for_each(count, task, plan.chunking);
}

void run_observed(const Plan& plan, BatchUnit unit, TaskRunner& runner,
                  FunctionRef<void(TaskRunner&)> body) {
  const auto observed = [&](TaskRunner& inner) {
    if (plan.observer == nullptr) return body(inner);
    plan.observer->observe(unit, inner, body);
  };
  if (plan.profile == nullptr) return observed(runner);
  plan.profile->observe(runner, observed);
}

std::size_t sweep_size(std::size_t instances, Schedule schedule, int threads) {
  // A long sweep keeps its lanes fuller, but must leave the other threads something to do.
  constexpr std::size_t kShortSweep = 128;
  constexpr std::size_t kLongSweep = 512;
  const std::size_t most = std::clamp(instances / threads + 1, kShortSweep, kLongSweep);
  const std::size_t takers = schedule == Schedule::instances ? threads : 1;
  // Every thread gets as many sweeps as any other.
  const std::size_t sweeps_each =
      takers == 1 || instances == 0 ? 1 : (instances - 1) / (takers * most) + 1;
  return std::min(most, instances / (takers * sweeps_each) + 1);
}

}  // namespace puzzlebench
