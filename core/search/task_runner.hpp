#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include "puzzlebench/core/support/function_ref.hpp"

namespace puzzlebench {

using Task = FunctionRef<void(std::size_t index)>;

/// Names the first-level branch that a task lies under, such as "column 3".
using RootName = FunctionRef<std::string(std::size_t index)>;

/// The default cap on a search's transposition table.
inline constexpr std::size_t kTableBytes = std::size_t{64} << 20;

/// Runs the root tasks of one search. This one runs them in order on the calling thread; the
/// schedules override it.
class TaskRunner {
 public:
  virtual ~TaskRunner() = default;

  /// How many tasks would keep every worker busy. A variant splits below its first level until it
  /// has about this many.
  [[nodiscard]] virtual std::size_t wanted_tasks() const { return 1; }

  /// How many levels the user wants cut into tasks, whatever wanted_tasks() is. 0 lets the variant
  /// decide.
  [[nodiscard]] virtual int split_depth() const { return 0; }

  /// Whether a worker is idle now. A variant whose splitting has a cost can put it off until then.
  [[nodiscard]] virtual bool has_idle_worker() const { return false; }

  /// Whether the search is no longer wanted, and should end as if its time had run out.
  [[nodiscard]] virtual bool cancelled() const { return false; }

  /// The most memory that the search may spend on a transposition table.
  [[nodiscard]] virtual std::size_t table_bytes() const { return kTableBytes; }

  /// Runs task(0) to task(count - 1), and waits for them. A task may call this again.
  virtual void run(std::size_t count, Task task) {
    for (std::size_t index = 0; index < count; ++index) task(index);
  }

  /// Like run(), but with names for the tasks, which a recording keeps.
  virtual void run_roots(std::size_t count, Task task, RootName /*name*/) { run(count, task); }

  /// The search calls this with each amount of work, on the thread that did it.
  virtual void count_work(std::uint64_t /*work*/) {}
};

}  // namespace puzzlebench
