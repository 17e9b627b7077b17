#pragma once

#include "puzzlebench/core/search/task_runner.hpp"

namespace puzzlebench {

/// The unit that a schedule gives to one thread: one instance, or several that a variant's `sweep`
/// solves together.
struct BatchUnit {
  std::size_t first = 0;  ///< The index of its first instance in the batch.
  std::size_t count = 1;
  bool sweep = false;
};

/// Intercepts the searches of a batch on their way to the schedule, for example to record their
/// tasks.
class Observer {
 public:
  virtual ~Observer() = default;

  /// An override must call `body` once, with `runner` or a wrapper around it. Any thread may call
  /// this.
  virtual void observe(BatchUnit unit, TaskRunner& runner, FunctionRef<void(TaskRunner&)> body) = 0;
};

/// Forwards every call to another runner, except those that a derived class overrides. Both named
/// and unnamed loops go through run(), so that one override sees them all.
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
