#pragma once

#include <span>

#include "puzzlebench/bench/measure/comparison.hpp"

namespace puzzlebench {

/// A solver that has passed the time limit on this many instances of a data set gets no more.
inline constexpr std::size_t kMostTimeouts = 5;

/// Gives each series a Case for each instance that it lacks. The solvers take turns on an instance,
/// so that the machine's drift falls on all alike. `before_instance` gets the share of the
/// instances that are done, and may throw.
void time_every_instance(std::span<const Measurement> solvers, Workload& workload,
                         const Stopwatch& stopwatch,
                         FunctionRef<void(double share)> before_instance);

}  // namespace puzzlebench
