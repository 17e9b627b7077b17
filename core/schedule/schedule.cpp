#include "puzzlebench/core/schedule/schedule.hpp"

namespace puzzlebench {
namespace {

/// Under `auto`, a search that ends sooner than this is not worth another thread's help.
constexpr std::chrono::microseconds kTimeAlone{200};

/// Runs tasks in order until kTimeAlone has passed, and returns how many that was.
std::size_t run_briefly(std::size_t count, Task task) {
  const Clock::time_point until = Clock::now() + kTimeAlone;
  std::size_t done = 0;
  while (done < count) {
    task(done++);
    if (Clock::now() > until) break;
  }
  return done;
}

}  // namespace

bool ScheduledRunner::shares_tasks() const {
  return plan_.schedule == Schedule::search ||
         (plan_.schedule == Schedule::automatic && workers_.threads() > 1);
}

std::size_t ScheduledRunner::wanted_tasks() const {
  return shares_tasks() && workers_.threads() > 1 ? kTasksPerThread * workers_.threads() : 1;
}

void ScheduledRunner::run(std::size_t count, Task task) {
  if (!shares_tasks() || count < 2) return TaskRunner::run(count, task);
  const std::size_t done = plan_.schedule == Schedule::automatic ? run_briefly(count, task) : 0;
  if (done == count) return;
  workers_.for_each(count - done, [&](std::size_t index) { task(done + index); }, plan_.chunking);
}

}  // namespace puzzlebench
