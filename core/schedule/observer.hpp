#pragma once

#include "puzzlebench/core/search/task_runner.hpp"

namespace puzzlebench {

/// What a schedule hands out whole: one instance, or several that a sweep takes side by side.
struct BatchUnit {
  std::size_t first = 0;  ///< In the batch.
  std::size_t count = 1;
  bool sweep = false;
};

/// Stands between a batch's searches and their schedule.
class Observer {
 public:
  virtual ~Observer() = default;

  /// Must call `body` once, with `runner` or one that stands in for it. Any thread may call this.
  virtual void observe(BatchUnit unit, TaskRunner& runner, FunctionRef<void(TaskRunner&)> body) = 0;
};

/// Passes all on to another runner, but for what a derived class overrides. Loops go through
/// run(), named or not, so that one override sees them all.
class ForwardingRunner : public TaskRunner {
 public:
  explicit ForwardingRunner(TaskRunner& inner) : inner_(inner) {}

  [[nodiscard]] std::size_t wanted_tasks() const override { return inner_.wanted_tasks(); }
  [[nodiscard]] int split_depth() const override { return inner_.split_depth(); }
  [[nodiscard]] bool has_idle_worker() const override { return inner_.has_idle_worker(); }
  [[nodiscard]] bool cancelled() const override { return inner_.cancelled(); }
  [[nodiscard]] std::size_t table_bytes() const override { return inner_.table_bytes(); }
  void run(std::size_t count, Task task) override { inner_.run(count, task); }
  void count_work(std::uint64_t work) override { inner_.count_work(work); }

 private:
  TaskRunner& inner_;
};

}  // namespace puzzlebench
