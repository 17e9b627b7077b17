#include "puzzlebench/core/schedule/profile.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace puzzlebench {

class Profile::TimingRunner final : public ForwardingRunner {
 public:
  TimingRunner(Profile& profile, TaskRunner& inner) : ForwardingRunner(inner), profile_(profile) {}

  void run(std::size_t count, Task task) override {
    // A search that is not split is all one task.
    if (wanted_tasks() == 1 || count == 0) return ForwardingRunner::run(count, task);
    Loops& loops = *profile_.running_[profile_.workers_.current()];
    const Clock::time_point start = Clock::now();
    std::vector<Seconds> paths(count);
    ForwardingRunner::run(
        count, [&](std::size_t index) { paths[index] = profile_.time_task([&] { task(index); }); });
    loops.longest_paths += std::ranges::max(paths);
    loops.elapsed += Clock::now() - start;
  }

 private:
  Profile& profile_;
};

Seconds Profile::time_task(FunctionRef<void()> task) {
  const int worker = workers_.current();
  Loops loops;
  Loops* const outer = std::exchange(running_[worker], &loops);
  const Clock::time_point start = Clock::now();
  task();
  const Seconds own = Clock::now() - start - loops.elapsed;
  running_[worker] = outer;
  busy_[worker] += own;
  ++tasks_;
  return own + loops.longest_paths;
}

void Profile::observe(TaskRunner& runner, FunctionRef<void(TaskRunner&)> body) {
  TimingRunner timing(*this, runner);
  const Seconds path = time_task([&] { body(timing); });
  const std::scoped_lock lock(mutex_);
  critical_path_ =
      spreads_instances(schedule_) ? std::max(critical_path_, path) : critical_path_ + path;
}

Seconds Profile::total() const { return std::accumulate(busy_.begin(), busy_.end(), Seconds{}); }

}  // namespace puzzlebench
