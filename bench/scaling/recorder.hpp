#pragma once

#include <mutex>
#include <string>
#include <utility>
#include <vector>

#include "puzzlebench/bench/runs/recording.hpp"
#include "puzzlebench/core/schedule/schedule.hpp"

namespace puzzlebench {

/// One worker's spans. When it is full it joins the neighbours that are shortest together, so that
/// long tasks and long waits stay as they were.
class Lane {
 public:
  explicit Lane(std::size_t capacity) : capacity_(capacity) { spans_.reserve(capacity); }

  void add(TaskSpan span);
  [[nodiscard]] const std::vector<TaskSpan>& spans() const { return spans_; }

 private:
  void join_shortest();

  std::size_t capacity_;
  std::vector<TaskSpan> spans_;
};

/// The work of each root task of one search.
struct TaskWork {
  std::size_t instance = 0;
  std::vector<std::uint64_t> tasks{};
};

/// Notes what each worker does during one pass over a batch, in bounded memory.
class Recorder final : public Observer {
 public:
  /// Under Schedule::instances a search is one task. `serial_work` is for each instance, or empty.
  Recorder(const Workers& workers, Schedule schedule, std::vector<std::uint64_t> serial_work);

  void observe(BatchUnit unit, TaskRunner& runner, FunctionRef<void(TaskRunner&)> body) override;

  [[nodiscard]] std::vector<TaskSpan> spans() const;

  /// Of the searches whose tasks have named roots, the one that wasted most, or else did most.
  [[nodiscard]] const TaskWork& chosen() const { return chosen_; }

 private:
  class Runner;

  struct Activity {
    std::string name;
    std::uint64_t first_case = 1;
    bool in_loop = false;
    std::uint64_t* root_work = nullptr;
  };

  struct alignas(64) Worker {
    Lane lane;
    const Activity* activity = nullptr;  ///< None while it waits.
    Clock::time_point since{};
    std::uint64_t work = 0;
  };

  [[nodiscard]] Worker& caller() { return team_[workers_.current()]; }

  /// Interrupts the caller's span for `body`.
  void run_as(const Activity* activity, FunctionRef<void()> body);
  void switch_to(const Activity* activity);

  const Workers& workers_;
  Schedule schedule_;
  std::vector<std::uint64_t> serial_work_;
  std::vector<Worker> team_;
  Clock::time_point start_;
  std::mutex mutex_;
  TaskWork chosen_;
  std::pair<std::uint64_t, std::uint64_t> its_waste_and_work_{};
};

}  // namespace puzzlebench
