#pragma once

#include <span>

#include "puzzlebench/bench/scaling/task_graph.hpp"

namespace puzzlebench {

/// The time that work stealing needs for one loop over tasks of these sizes. A core works through
/// its range in order, and an idle one takes the later half of another's. Which task ends last is
/// partly chance, so this is a mean over several seeded choices of victims.
[[nodiscard]] double replay_work_stealing(std::span<const double> tasks, int cores,
                                          Overheads overheads);

}  // namespace puzzlebench
