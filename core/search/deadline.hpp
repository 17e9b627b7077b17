#pragma once

#include <atomic>
#include <mutex>
#include <optional>

#include "puzzlebench/core/support/clock.hpp"

namespace puzzlebench {

/// A deadline that is postponed by any time that the process spends suspended. SIGSTOP cannot be
/// caught, so a suspension is inferred from a long gap between two calls of passed() in which the
/// process used no CPU time. It is safe to use from any thread.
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
  /// This starts empty, because reading the CPU time is a system call, which a search of a
  /// microsecond must not pay for.
  std::optional<Seconds> cpu_at_last_look_;
};

}  // namespace puzzlebench
