#pragma once

#include "puzzlebench/bench/runs/run.hpp"

namespace puzzlebench {

/// This build and this machine, now.
[[nodiscard]] Machine describe_machine();

/// The share of our usable cores that other processes take, over a tenth of a second of sleep.
/// Unlike the load average, it has no memory of a build that has just ended.
[[nodiscard]] double sample_other_load();

}  // namespace puzzlebench
