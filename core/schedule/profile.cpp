#include "puzzlebench/core/schedule/profile.hpp"

#include <algorithm>
#include <numeric>

namespace puzzlebench {

class Profile::TimingRunner final : public TaskRunner {
 public:
  TimingRunner(Profile& profile, TaskRunner& inner) : profile_(profile), inner_(inner) {}

  [[nodiscard]] std::size_t wanted_tasks() const override { return inner_.wanted_tasks(); }
  [[nodiscard]] bool has_idle_worker() const override { return inner_.has_idle_worker(); }

  void run(std::size_t count, Task task) override {
    if (wanted_tasks() == 1) return inner_.run(count, task);  // Not split: all of it is one task.
    std::vector<Seconds> times(count);
    std::vector<int> owners(count);
    const Clock::time_point start = Clock::now();
    inner_.run(count, [&](std::size_t index) {
      const Clock::time_point task_start = Clock::now();
      task(index);
      times[index] = Clock::now() - task_start;
      owners[index] = profile_.workers_.current();
    });
    if (count > 0) longest_tasks += std::ranges::max(times);
    const std::scoped_lock lock(profile_.mutex_);
    for (std::size_t index = 0; index < count; ++index)
      profile_.busy_[owners[index]] += times[index];
    tasks += count;
    in_loops += Clock::now() - start;
  }

  Seconds in_loops{};
  Seconds longest_tasks{};
  std::size_t tasks = 0;

 private:
  Profile& profile_;
  TaskRunner& inner_;
};

void Profile::observe(TaskRunner& runner, FunctionRef<void(TaskRunner&)> body) {
  TimingRunner timing(*this, runner);
  const Clock::time_point start = Clock::now();
  body(timing);
  const Seconds alone = Clock::now() - start - timing.in_loops;
  const Seconds path = alone + timing.longest_tasks;

  const std::scoped_lock lock(mutex_);
  busy_[workers_.current()] += alone;
  tasks_ += std::max<std::size_t>(timing.tasks, 1);
  critical_path_ =
      spreads_instances(schedule_) ? std::max(critical_path_, path) : critical_path_ + path;
}

Seconds Profile::total() const { return std::accumulate(busy_.begin(), busy_.end(), Seconds{}); }

}  // namespace puzzlebench
