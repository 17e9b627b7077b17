#pragma once

#include <optional>
#include <span>

#include "puzzlebench/bench/measure/solver.hpp"

// Timings of a solver by itself, in its first configuration, for its pilot run and for
// --every-instance. No ratio comes from them. Their answers are checked, and each pass has the
// solver's `limit`.

namespace puzzlebench {

/// An interruption lasts up to a few of the time slices that the system gives another process.
inline constexpr double kLongestInterruption = 0.03;

/// A solver that has passed the time limit on this many instances of a data set gets no more.
inline constexpr std::size_t kMostTimeouts = 5;

/// A pass of under `quick` seconds is tried up to `tries` times, and its least time counts, since
/// an interruption would swamp it.
[[nodiscard]] PassResult time_alone(const Solver& solver, const Selection& selection, int tries,
                                    double quick, Workload& workload, const Stopwatch& stopwatch);

/// Times the next instance of the workload's random order, and adds it to `cases`. One that runs
/// out of time is added without a time.
[[nodiscard]] std::optional<Failure> time_next_case(const Solver& solver, std::vector<Case>& cases,
                                                    Workload& workload, const Stopwatch& stopwatch);

/// Returns nothing unless there are cases, and each has a time.
[[nodiscard]] std::optional<InstanceTimes> summarise_cases(std::span<const Case> cases);

/// Gives each solver's serial series the cases that it lacks. The solvers take turns on each
/// instance, so that drift affects them alike. `on_progress` gets the fraction done, and may throw.
void time_every_instance(std::span<Solver> solvers, Workload& workload, const Stopwatch& stopwatch,
                         FunctionRef<void(double fraction)> on_progress);

}  // namespace puzzlebench
