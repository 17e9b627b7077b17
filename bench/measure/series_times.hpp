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
};

/// Formats 1 and 2 ranked a program by these: its times less those on a trivial input. Nothing
/// unless what remains is clearly more than 0.
[[nodiscard]] std::optional<Blocks> times_without_startup(const Series& series,
                                                          const Estimator& estimator);

/// For an instance, of all threads together.
[[nodiscard]] double cpu_seconds_of(const Series& series);

/// The same, of the serial passes in a parallel series' rounds.
[[nodiscard]] double serial_cpu_seconds_of(const Series& series);

/// For one launch of a program. 0 if it is not known.
[[nodiscard]] double startup_of(const Series& series);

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
