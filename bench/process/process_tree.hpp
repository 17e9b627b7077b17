#pragma once

#include <cstdint>

#include "puzzlebench/core/search/search.hpp"

// The descendants of this process, as Linux's /proc shows them.

namespace puzzlebench {

/// A page that several of them share counts once.
[[nodiscard]] std::uint64_t resident_bytes_of_descendants();

/// The longest that any of their threads has been ready to run, but without a core.
[[nodiscard]] Seconds longest_wait_for_a_core();

/// Kills and reaps them all. Orphans are found only if this process is their subreaper.
void kill_descendants();

}  // namespace puzzlebench
