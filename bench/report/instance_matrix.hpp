#pragma once

#include <span>
#include <vector>

#include "puzzlebench/bench/report/study.hpp"

namespace puzzlebench::reporting {

/// One instance, and each solver's time on it alone.
struct TimedInstance {
  const DatasetInfo* dataset = nullptr;
  std::uint64_t number = 0;
  std::span<const double> features{};
  std::vector<double> seconds{};  ///< By solver. Infinite where it did not finish, or was not run.

  /// The time of the virtual best solver, which is as fast on each instance as the fastest one.
  [[nodiscard]] double least_seconds() const;
};

/// The times that --every-instance takes. It points into the run.
struct InstanceMatrix {
  Texts solvers;  ///< The fastest on the first data set come first. None of them was wrong.
  Texts feature_names;
  std::vector<TimedInstance> instances;
};

/// Empty unless the run has timed every instance.
[[nodiscard]] InstanceMatrix instance_matrix(const Run& run, std::span<const Section> sections);

}  // namespace puzzlebench::reporting
