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

/// A child in our process group gets the terminal's signals, so it ignores those that we ignore, as
/// under nohup. One in its own has default signals, and can be killed with all that it starts.
enum class ProcessGroup { ours, its_own };

/// Starts a command, which gets `descriptors` as its 0, 1, 2 and so on. A child inherits its stack
/// limit and its CPU affinity, so we adopt them for a moment. With `stack_bytes`, this process must
/// have no other thread.
[[nodiscard]] Spawned spawn(Command command, const std::vector<int>& descriptors,
                            ProcessGroup group, std::uint64_t stack_bytes = 0);

}  // namespace puzzlebench
