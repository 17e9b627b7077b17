#pragma once

#include <span>

#include "puzzlebench/bench/measure/solver.hpp"

namespace puzzlebench {

/// Times one block of a paired comparison, and gives each solver's serial series a repetition or a
/// failure. The block takes the next stratum of each series' slice plan, and goes through its
/// slices in rounds. On each slice, the solvers that have the same plan run back to back in a
/// random order.
void time_block(std::span<Solver* const> solvers, Workload& workload, const Stopwatch& stopwatch);

}  // namespace puzzlebench
