#pragma once

#include <array>
#include <string_view>

#include "puzzlebench/core/schedule/observer.hpp"
#include "puzzlebench/core/schedule/workers.hpp"
#include "puzzlebench/core/search/search.hpp"

namespace puzzlebench {

class Profile;

enum class Schedule {
  serial,     ///< One thread does everything, without oneTBB.
  instances,  ///< Parallel across instances: one thread searches each.
  search,     ///< Parallel within a search: the threads run one instance's root tasks.
  automatic,  ///< Instances, and then their searches, are split only while a core is idle.
};

inline constexpr std::array<Named<Schedule>, 4> kSchedules{{
    {"serial", Schedule::serial},
    {"instances", Schedule::instances},
    {"search", Schedule::search},
    {"auto", Schedule::automatic},
}};

/// How to solve a batch. Nothing here changes a proven answer.
struct Plan {
  Schedule schedule = Schedule::automatic;
  Detail detail = Detail::answer;
  Chunking chunking{};
  Seconds time_limit = kUnlimited;        ///< The limit for each instance.
  Clock::time_point deadline = kNever;    ///< The limit for the whole batch.
  Profile* profile = nullptr;             ///< Times every task. Leave it out of timed runs.
  std::size_t table_bytes = kTableBytes;  ///< The cap on each search's transposition table.
  int split_depth = 0;  ///< How many levels of a search are cut into tasks. 0 is automatic.
  bool (*cancelled)() = nullptr;  ///< Once this is true, searches end as if out of time.
  Observer* observer = nullptr;   ///< Sees every task, which costs time for each.
};

/// Throws the Error for a variant that was given a split depth and takes none.
[[noreturn]] void refuse_split_depth(std::string_view variant);

/// Whether the schedule gives different instances to different threads.
[[nodiscard]] constexpr bool spreads_instances(Schedule schedule) {
  return schedule == Schedule::instances || schedule == Schedule::automatic;
}

/// How many instances a sweep takes: enough to keep vector lanes full, and few enough to balance
/// across threads.
[[nodiscard]] std::size_t sweep_size(std::size_t instances, Schedule schedule, int threads);

/// Runs task(0) to task(count - 1) in parallel, with the plan's schedule and chunking.
void spread(std::size_t count, Task task, const Workers& workers, const Plan& plan);

/// Runs one search's root tasks as the plan's schedule says.
class ScheduledRunner final : public TaskRunner {
 public:
  /// With this many, the last task to finish is a small part of one thread's work, which keeps load
  /// imbalance low.
  static constexpr std::size_t kTasksPerThread = 64;

  /// The search is cancelled once `batch` has passed.
  ScheduledRunner(const Workers& workers, const Plan& plan, Deadline* batch = nullptr)
      : workers_(workers), plan_(plan), batch_(batch) {}

  [[nodiscard]] std::size_t wanted_tasks() const override;
  [[nodiscard]] int split_depth() const override { return plan_.split_depth; }
  [[nodiscard]] bool has_idle_worker() const override;
  [[nodiscard]] bool cancelled() const override {
    return (plan_.cancelled != nullptr && plan_.cancelled()) ||
           (batch_ != nullptr && batch_->passed());
  }
  [[nodiscard]] std::size_t table_bytes() const override { return plan_.table_bytes; }
  void run(std::size_t count, Task task) override;

 private:
  [[nodiscard]] bool shares_tasks() const;

  const Workers& workers_;
  const Plan& plan_;
  Deadline* batch_;
  bool in_loop_ = false;
};

/// Runs `body` on `runner`, through the plan's observer and profile if it has them.
void run_observed(const Plan& plan, BatchUnit unit, TaskRunner& runner,
                  FunctionRef<void(TaskRunner&)> body);

}  // namespace puzzlebench
