#pragma once

// The cores that this process may use, and which of them it runs on.

namespace puzzlebench {

/// The share of them that other processes take, over a tenth of a second of sleep. Unlike the load
/// average, it has no memory of a build that has just ended.
[[nodiscard]] double sample_other_load();

/// Whether a serial pass could as well run on any of them: they are free, and of one kind. If not,
/// the system picks the best for it, and a speedup must be against that one.
[[nodiscard]] bool cores_are_alike(double other_load);

/// Moves the calling thread to another of them, and leaves it free to return.
void move_to_another_core();

}  // namespace puzzlebench
