#pragma once

// What else is running on the cores that this process may use.

namespace puzzlebench {

/// The share of them that other processes take, over a tenth of a second of sleep. Unlike the load
/// average, it has no memory of a build that has just ended.
[[nodiscard]] double sample_other_load();

/// Sleeps until this process's other threads do. oneTBB's workers spin for a while after a loop,
/// which would slow the next pass and count towards its CPU time.
void wait_for_idle_threads();

}  // namespace puzzlebench
