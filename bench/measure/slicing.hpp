#pragma once

#include <cstdint>

#include "puzzlebench/bench/runs/run.hpp"

// How finely to cut a data set for serial timings. Times are in seconds.

namespace puzzlebench {

/// Short enough that neighbouring timings share the machine's noise.
inline constexpr double kSliceSeconds = 1e-3;

/// What the contenders that will share slices need of them.
struct SliceNeeds {
  double instance_seconds = 0;  ///< For the quickest of them.
  double total_seconds = 0;     ///< For an instance, by all of them in turn.
  std::uint64_t fewest = 1;     ///< Instances in a slice, to fill vector lanes.
  std::uint64_t file_size = 0;  ///< For programs: each slice is one file of so many instances.
};

/// What a comparison may spend. For speedups, read "round" for "block".
struct TimeShare {
  double seconds = 0;        ///< On all their blocks.
  int blocks = 0;            ///< How many there will be. 0 if that is open.
  double min_time = 0;       ///< On each contender in a block, at least.
  std::uint64_t sample = 0;  ///< Instances in a block, if not all fit. 0 is as many as fit.
  double precision = 0;      ///< That they are to reach. See Run.
};

[[nodiscard]] Cut choose_cut(std::uint64_t instances, const SliceNeeds& needs,
                             const TimeShare& time);

/// How many units, such as files, hold so many instances. The last may be short.
[[nodiscard]] constexpr std::uint64_t units_in(std::uint64_t instances, std::uint64_t unit) {
  return (instances + unit - 1) / unit;
}

/// Consecutive items.
struct Segment {
  std::uint64_t first = 0;
  std::uint64_t count = 0;
};

/// The `index`-th, from 0, of `pieces` that differ in size by one at most.
[[nodiscard]] Segment piece_of(std::uint64_t total, std::uint64_t index, std::uint64_t pieces);

/// The same, where the pieces hold whole units.
[[nodiscard]] Segment piece_of(std::uint64_t total, std::uint64_t index, std::uint64_t pieces,
                               std::uint64_t unit);

}  // namespace puzzlebench
