#pragma once

#include <cstdint>

#include "puzzlebench/bench/runs/run.hpp"

// How a data set is divided into strata and slices for paired timings. Times are in seconds.

namespace puzzlebench {

/// A slice is so short that successive timings of it meet the same drift.
inline constexpr double kSliceSeconds = 1e-3;

/// What a comparison may spend, and what it is to achieve.
struct Budget {
  double seconds = 0;
  int repetitions = 0;       ///< 0 leaves their number to the time and the precision.
  double min_time = 0;       ///< The least that each solver runs in a repetition.
  std::uint64_t sample = 0;  ///< Instances in a repetition, if not all fit. 0 is as many as fit.
  double precision = 0;      ///< The half-width that intervals are to reach: 0.01 is 1%.
};

/// What is known of the solvers that are to be timed on the same slices.
struct SliceNeeds {
  double instance_seconds = 0;  ///< The time of the quickest one for an instance.
  double total_seconds = 0;     ///< The sum of all their times for an instance.
  std::uint64_t min_slice = 1;  ///< A smaller slice would leave vector lanes empty.
  std::uint64_t file_size = 0;  ///< For programs, each slice is one file of so many instances.
};

[[nodiscard]] SlicePlan plan_slices(std::uint64_t instances, const SliceNeeds& needs,
                                    const Budget& budget);

[[nodiscard]] constexpr double to_double(std::uint64_t count) { return static_cast<double>(count); }

/// How many units, such as files, hold so many instances. The last may be short.
[[nodiscard]] constexpr std::uint64_t units_in(std::uint64_t instances, std::uint64_t unit) {
  return (instances + unit - 1) / unit;
}

/// A run of consecutive instances.
struct Segment {
  std::uint64_t first = 0;
  std::uint64_t count = 0;
};

/// Divides `total` instances as evenly as whole units allow, and returns the piece `index`, from 0.
[[nodiscard]] Segment piece_of(std::uint64_t total, std::uint64_t index, std::uint64_t pieces,
                               std::uint64_t unit);

}  // namespace puzzlebench
