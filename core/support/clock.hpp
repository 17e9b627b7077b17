#pragma once

#include <chrono>
#include <limits>

namespace puzzlebench {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

inline constexpr Clock::time_point kNever = Clock::time_point::max();
inline constexpr Seconds kUnlimited{std::numeric_limits<double>::infinity()};

/// The moment `span` from now. A span of years, or an infinite one, is kNever.
[[nodiscard]] inline Clock::time_point from_now(Seconds span) {
  if (span > std::chrono::years(1)) return kNever;
  return Clock::now() + std::chrono::duration_cast<Clock::duration>(span);
}

}  // namespace puzzlebench
