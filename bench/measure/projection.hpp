#pragma once

#include <vector>

#include "puzzlebench/bench/measure/survey.hpp"
#include "puzzlebench/bench/runs/recording.hpp"

// Speedups on cores that the machine lacks. docs/scaling.md gives the method and its errors.

namespace puzzlebench {

struct Projection {
  std::vector<ProjectedSpeedup> points{};
  std::uint64_t instances = 0;  ///< How many were replayed.
};

/// Takes from `survey` as many instances as it needs. There are no points for a schedule other than
/// `instances` and `search`, for other than the usual chunking, or if no instance was solved.
[[nodiscard]] Projection project(const Subject& subject, Survey& survey);

}  // namespace puzzlebench
