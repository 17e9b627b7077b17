#pragma once

#include <atomic>
#include <mutex>
#include <optional>

#include "puzzlebench/core/support/clock.hpp"

namespace puzzlebench {

/// A moment that moves back by the time that the process spends suspended. SIGSTOP cannot be
/// caught, so a suspension is known by its trace: a long gap between two calls of passed(), in
/// which the process did not compute. Safe to use from any thread.
class Deadline {
 public:
  explicit Deadline(Clock::time_point end)
      : end_(end), last_look_(end == kNever ? kNever : Clock::now()) {}

  /// Call it at least every tenth of a second, or the first gap is taken for a suspension.
  [[nodiscard]] bool passed() { return end_.load(std::memory_order_relaxed) != kNever && look(); }

 private:
  [[nodiscard]] bool look();

  std::atomic<Clock::time_point> end_;
  std::atomic<Clock::time_point> last_look_;
  std::mutex mutex_;
  /// Reading it is a system call, which a search of a microsecond must not pay for at its start.
  std::optional<Seconds> cpu_at_last_look_;
};

}  // namespace puzzlebench
