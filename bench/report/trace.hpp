#pragma once

#include <string>

#include "puzzlebench/bench/runs/run.hpp"

namespace puzzlebench {

/// A run's recordings as Chrome's trace events, for Perfetto and chrome://tracing. A configuration
/// is a process, and a worker is one of its threads.
[[nodiscard]] std::string to_trace(const Run& run);

}  // namespace puzzlebench
