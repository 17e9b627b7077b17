#pragma once

#include "puzzlebench/core/support/clock.hpp"

namespace puzzlebench {

/// The fraction of the usable cores that other processes take during a short sleep. Unlike the load
/// average, it has no memory of a build that has just ended.
[[nodiscard]] double sample_other_load();

/// Waits until this process's other threads sleep. oneTBB's workers spin for a while after a loop,
/// which would slow the next pass and count towards its CPU time.
void wait_for_idle_threads();

/// The CPU time of the calling thread, which other processes do not inflate.
[[nodiscard]] Seconds thread_cpu_time();

}  // namespace puzzlebench
