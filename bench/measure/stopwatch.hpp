#pragma once

#include <functional>

#include "puzzlebench/bench/runs/run.hpp"
#include "puzzlebench/core/support/function_ref.hpp"

namespace puzzlebench {

using Pass = FunctionRef<void()>;

/// Times some passes of a configuration. Tests put a fake clock here.
using Stopwatch = std::function<Timing(const Key& key, std::uint64_t iterations, Pass pass)>;

/// The real Stopwatch: the wall clock and the whole process's CPU time.
[[nodiscard]] Timing time_with_google_benchmark(const Key& key, std::uint64_t iterations,
                                                Pass pass);

}  // namespace puzzlebench
