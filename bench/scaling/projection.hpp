#pragma once

#include <vector>

#include "puzzlebench/bench/runs/recording.hpp"
#include "puzzlebench/bench/scaling/survey.hpp"

// Speedups on cores that the machine lacks. docs/scaling.md gives the method and its errors.

namespace puzzlebench {

struct Projection {
  std::vector<ProjectedSpeedup> points{};
  std::uint64_t instances = 0;  ///< How many were replayed.
};

/// Takes from `survey` as many instances as it needs, but after the first none beyond `deadline`.
/// There are no points for other than the usual chunking, or if no instance was solved.
[[nodiscard]] Projection project(const Subject& subject, Survey& survey,
                                 Clock::time_point deadline);

}  // namespace puzzlebench
