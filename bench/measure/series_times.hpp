#pragma once

#include <optional>

#include "puzzlebench/bench/measure/paired.hpp"
#include "puzzlebench/bench/runs/run.hpp"

// A measured series as times for one instance, and the estimates that follow from them.

namespace puzzlebench {

[[nodiscard]] Blocks times_of(const Series& series);

/// The means and ratios of a run: paired, or for format 1 geometric and by Welch's method.
struct Estimator {
  bool paired = true;

  [[nodiscard]] Estimate mean(const Blocks& times) const;
  [[nodiscard]] Estimate ratio(const Blocks& numerator, const Blocks& denominator) const;

  /// The times without start-up, if what remains is clearly more than nothing.
  [[nodiscard]] std::optional<Blocks> net_times(const Series& series) const;
};

/// Of a parallel series whose repetitions have their controls. Each ratio is that of two total
/// times over the repetitions.
struct Speedups {
  Estimate own;             ///< Serial time over parallel time.
  Estimate machine;         ///< The hardware's limit.
  double share = 0;         ///< The one over the other.
  Estimate serial_seconds;  ///< For an instance,
  double serial_work = 0;   ///< as is this.
};

[[nodiscard]] std::optional<Speedups> speedups_of(const Series& series);

/// Of each repetition, for an instance.
[[nodiscard]] Blocks work_of(const Series& series);

/// The mean over the instances that were timed, in the variant's unit. 0 for an outside program.
[[nodiscard]] double work_per_instance(const Series& series);

}  // namespace puzzlebench
