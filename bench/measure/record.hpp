#pragma once

#include "puzzlebench/bench/puzzle/any_puzzle.hpp"
#include "puzzlebench/bench/runs/recording.hpp"

namespace puzzlebench {

/// Records the tasks of the first few instances on `workers`, and projects the speedup of all of
/// them under the plan's schedule. It takes some tenths of a second, or ten times one instance if
/// that is more. Whatever the plan's limits or its cancelling cut short is left out.
[[nodiscard]] Recording record(const AnyPuzzle& puzzle, const VariantInfo& variant,
                               const Instances& instances, const Workers& workers,
                               const Plan& plan);

}  // namespace puzzlebench
