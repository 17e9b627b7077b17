#pragma once

#include <array>
#include <string>

#include "puzzlebench/bench/diff/changes.hpp"
#include "puzzlebench/bench/measure/solver.hpp"

namespace puzzlebench {

/// The old one, and then the new.
template <class Each>
using Sides = std::array<Each, 2>;

/// Has two builds of one configuration take turns, and gives their series a repetition for each
/// block or a failure. It ends at the precision, or after `time` once a verdict is possible.
void time_in_turns(Sides<Solver>& builds, Workload& workload, Metric metric, Seconds time);

}  // namespace puzzlebench
