#pragma once

#include <cstdint>

// The descendants of this process, as Linux's /proc shows them.

namespace puzzlebench {

[[nodiscard]] std::uint64_t resident_bytes_of_descendants();

/// Kills and reaps them all. Orphans are found only if this process is their subreaper.
void kill_descendants();

}  // namespace puzzlebench
