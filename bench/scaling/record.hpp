#pragma once

#include "puzzlebench/bench/runs/recording.hpp"
#include "puzzlebench/bench/scaling/survey.hpp"

namespace puzzlebench {

/// Records the tasks of the first few instances on `workers`, and projects the speedup of all of
/// them under the plan's schedule. The projection takes no further instances after `allowed`.
/// Whatever the plan's limits or its cancelling cut short is left out.
[[nodiscard]] Recording record(const Subject& subject, const Workers& workers, Seconds allowed);

}  // namespace puzzlebench
