#pragma once

namespace puzzlebench {

/// The fraction of the usable cores that other processes take during a short sleep. Unlike the load
/// average, it has no memory of a build that has just ended.
[[nodiscard]] double sample_other_load();

/// Waits until this process's other threads sleep. oneTBB's workers spin for a while after a loop,
/// which would slow the next pass and count towards its CPU time.
void wait_for_idle_threads();

}  // namespace puzzlebench
