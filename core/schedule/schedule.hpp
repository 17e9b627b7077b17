#pragma once

#include <array>

#include "puzzlebench/core/schedule/workers.hpp"
#include "puzzlebench/core/search/search.hpp"

namespace puzzlebench {

class Profile;

enum class Schedule {
  serial,     ///< One thread, without oneTBB.
  instances,  ///< Instances across cores, each searched by one.
  search,     ///< One instance at a time, its root tasks across cores.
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
  Seconds time_limit = kUnlimited;        ///< For each instance.
  Clock::time_point deadline = kNever;    ///< For the whole batch.
  Profile* profile = nullptr;             ///< Times every task. Leave it out of timed runs.
  std::size_t table_bytes = kTableBytes;  ///< The cap on each search's table of positions.
  int split_depth = 0;  ///< How many levels of a search are cut into tasks. 0 is as many as help.
  bool (*cancelled)() = nullptr;  ///< Once this is true, searches end as if out of time.
};

/// Whether the schedule gives different instances to different threads.
[[nodiscard]] constexpr bool spreads_instances(Schedule schedule) {
  return schedule == Schedule::instances || schedule == Schedule::automatic;
}

/// A parallel loop, in the plan's manner.
void spread(std::size_t count, Task task, const Workers& workers, const Plan& plan);

/// Runs one search's root tasks as the plan's schedule says.
class ScheduledRunner final : public TaskRunner {
 public:
  /// Enough that the last task to finish is a small part of one thread's share.
  static constexpr std::size_t kTasksPerThread = 64;

  ScheduledRunner(const Workers& workers, const Plan& plan) : workers_(workers), plan_(plan) {}

  [[nodiscard]] std::size_t wanted_tasks() const override;
  [[nodiscard]] bool has_idle_worker() const override;
  [[nodiscard]] bool cancelled() const override {
    return plan_.cancelled != nullptr && plan_.cancelled();
  }
  [[nodiscard]] std::size_t table_bytes() const override { return plan_.table_bytes; }
  void run(std::size_t count, Task task) override;

 private:
  [[nodiscard]] bool shares_tasks() const;

  const Workers& workers_;
  const Plan& plan_;
  bool in_loop_ = false;
};

}  // namespace puzzlebench
