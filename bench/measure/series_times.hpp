#pragma once

#include <functional>
#include <optional>

#include "puzzlebench/bench/measure/paired.hpp"
#include "puzzlebench/bench/runs/run.hpp"

// A series stores figures for a whole pass. Those here are for one instance, unless they say not.

namespace puzzlebench {

/// `figure` of each repetition, divided by the instances in a pass.
[[nodiscard]] Blocks per_instance(const Series& series,
                                  const std::function<double(const Repetition&)>& figure);

[[nodiscard]] Blocks times_of(const Series& series);
[[nodiscard]] Blocks work_of(const Series& series);

/// The mean work, in the variant's unit. It is 0 for an outside program.
[[nodiscard]] double work_per_instance(const Series& series);

/// The mean CPU time of all threads together.
[[nodiscard]] double cpu_seconds_of(const Series& series);

/// The mean CPU time of the serial passes in a parallel series' rounds.
[[nodiscard]] double serial_cpu_seconds_of(const Series& series);

/// The start-up time of one launch of a program, or 0 if it is not known.
[[nodiscard]] double startup_of(const Series& series);

/// A parallel series against the serial passes and controls of its own rounds.
struct Speedups {
  Estimate speedup;  ///< Total serial time over total parallel time.
  std::optional<Estimate> hardware_limit{};
  Estimate serial_throughput{};
  double serial_work = 0;
};

/// Returns nothing unless every repetition has its serial pass.
[[nodiscard]] std::optional<Speedups> speedups_of(const Series& series);

}  // namespace puzzlebench
