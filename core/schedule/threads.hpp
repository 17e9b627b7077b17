#pragma once

#include <cstddef>

// What a team needs from the system before it starts. This header is not installed.

namespace puzzlebench {

/// Throws Error unless a team of `threads`, the caller among them, can exist at once. oneTBB starts
/// its threads from each other, where a failure ends the process, so this tries it first.
void require_threads(int threads, std::size_t stack_bytes);

/// Moves the calling thread off a core, and leaves it free to return.
void leave_core(int core);

}  // namespace puzzlebench
