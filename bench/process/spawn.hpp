#pragma once

#include <sys/types.h>

#include <vector>

#include "puzzlebench/bench/process/execution.hpp"

namespace puzzlebench {

struct Spawned {
  pid_t child = 0;
  Clock::time_point start;  ///< After all of our own preparations.
  int error = 0;            ///< errno, if it did not start.
};

/// Ctrl-C reaches a child in our process group. One in its own can be killed with all it starts.
enum class ProcessGroup { ours, its_own };

/// Starts a command with default signals. The child gets `descriptors` as its 0, 1, 2 and so on. It
/// inherits its stack limit, so this process takes that on for a moment, and must then have no
/// other thread.
[[nodiscard]] Spawned spawn(Command command, const std::vector<int>& descriptors,
                            ProcessGroup group, std::uint64_t stack_bytes = 0);

}  // namespace puzzlebench
