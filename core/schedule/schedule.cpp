#include "puzzlebench/core/schedule/schedule.hpp"

namespace puzzlebench {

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

}  // namespace puzzlebench
