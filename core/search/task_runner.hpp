#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include "puzzlebench/core/support/function_ref.hpp"

namespace puzzlebench {

using Task = FunctionRef<void(std::size_t index)>;

/// The first-level branch that a task lies under, as "column 3".
using RootName = FunctionRef<std::string(std::size_t index)>;

/// The usual cap on a search's table of positions.
inline constexpr std::size_t kTableBytes = std::size_t{64} << 20;

/// Runs the root tasks of one search. This one runs them in order on the calling thread; the
/// schedules override it.
class TaskRunner {
 public:
  virtual ~TaskRunner() = default;

  /// How many tasks would keep every worker busy. A variant splits below its first level until it
  /// has about this many.
  [[nodiscard]] virtual std::size_t wanted_tasks() const { return 1; }

  /// How many levels the user wants cut into tasks, whatever wanted_tasks() is. 0 leaves it open.
  [[nodiscard]] virtual int split_depth() const { return 0; }

  /// Whether tasks would find a worker now. A variant whose splitting has a cost can put it off
  /// until they would.
  [[nodiscard]] virtual bool has_idle_worker() const { return false; }

  /// Whether the search is no longer wanted, and should end as if its time had run out.
  [[nodiscard]] virtual bool cancelled() const { return false; }

  /// The most memory that the search may spend on a table of positions.
  [[nodiscard]] virtual std::size_t table_bytes() const { return kTableBytes; }

  /// A task may call this again.
  virtual void run(std::size_t count, Task task) {
    for (std::size_t index = 0; index < count; ++index) task(index);
  }

  /// The same, for tasks that a recording can name.
  virtual void run_roots(std::size_t count, Task task, RootName /*name*/) { run(count, task); }

  /// Hears of work, on the thread that did it.
  virtual void count_work(std::uint64_t /*work*/) {}
};

}  // namespace puzzlebench
