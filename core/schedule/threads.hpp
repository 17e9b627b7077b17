#pragma once

#include <sched.h>

#include <cstddef>
#include <mutex>
#include <span>
#include <vector>

// What a team needs from the system before it starts. This header is not installed.

namespace puzzlebench {

/// Throws Error unless a team of `threads`, the caller among them, can exist at once. oneTBB starts
/// its threads from each other, where a failure ends the process, so this tries it first.
void require_threads(int threads, std::size_t stack_bytes);

/// The calling thread's affinity mask.
[[nodiscard]] cpu_set_t allowed_cores();

/// Sets the calling thread's affinity mask.
void allow_cores(const cpu_set_t& mask);

[[nodiscard]] cpu_set_t mask_of(std::span<const int> cores);

/// Moves the calling thread off these cores, if it may use another, and leaves it free to return.
void leave_cores(std::span<const int> cores);

/// Gives the threads of a team a core each, while there are enough.
class CoreClaims {
 public:
  explicit CoreClaims(int threads) : cores_(threads, -1) {}

  /// Moves the calling thread off a core that another has taken.
  void claim(int thread);

 private:
  std::mutex mutex_;
  std::vector<int> cores_;  // Each thread's core, or -1 until it has claimed one.
};

}  // namespace puzzlebench
