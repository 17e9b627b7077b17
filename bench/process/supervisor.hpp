#pragma once

#include <string_view>

#include "puzzlebench/bench/process/execution.hpp"

// These run in a process of their own, which launcher.cpp starts.

namespace puzzlebench {

/// Makes this process deaf to signals, and the parent of any orphan among its descendants. It lets
/// go of all the files that it would have closed on exec, but for `socket`.
void become_supervisor(int socket);

/// Runs a command on `input` within the limits, or until `cancel` has something to read. When it
/// returns, no descendant of this process is left.
[[nodiscard]] Execution supervise(const Command& command, std::string_view input, Limits limits,
                                  int cancel);

}  // namespace puzzlebench
