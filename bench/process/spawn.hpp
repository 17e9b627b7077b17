#pragma once

#include <sys/types.h>

#include <array>

#include "puzzlebench/bench/process/execution.hpp"

namespace puzzlebench {

struct Spawned {
  pid_t child = 0;
  Clock::time_point start;  ///< After all of our own preparations.
  int error = 0;            ///< errno, if it did not start.
};

/// Starts a command in a process group of its own, with default signals and these standard streams.
/// The child inherits its stack limit and affinity mask, so this process takes them on for a
/// moment, and must have no other thread.
[[nodiscard]] Spawned spawn(Command command, const std::array<int, 3>& streams,
                            std::uint64_t stack_bytes);

}  // namespace puzzlebench
