#pragma once

#include <limits>

#include "puzzlebench/bench/measure/solver.hpp"

namespace puzzlebench {

/// How long each stage of a pilot run goes on.
struct PilotPlan {
  /// The solver gets ever larger batches, until one takes this long or has `largest_batch`.
  Seconds batch_time{};
  std::uint64_t largest_batch = std::numeric_limits<std::uint64_t>::max();

  /// Instances are then timed one by one for this long, and the first `cases_kept` are stored.
  /// Unless the time is zero, at least one is timed.
  Seconds case_time{};
  std::size_t cases_kept = 0;

  /// The work on the whole data set is then counted, if that is predicted to take no longer.
  Seconds whole_pass_time{};
};

/// Warms a solver up in its first configuration, and sets its estimates or that series' failure.
/// Unless the series is being resumed, it also gets the pilot run's cases and counts of work.
void run_pilot(Solver& solver, const PilotPlan& plan, Workload& workload,
               const Stopwatch& stopwatch);

}  // namespace puzzlebench
