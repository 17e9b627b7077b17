#pragma once

#include "puzzlebench/bench/measure/solver.hpp"
#include "puzzlebench/bench/scaling/subject.hpp"

namespace puzzlebench {

/// Gives a variant's parallel configurations their untimed passes. Each profiles its batch. For
/// each schedule and depth, the first with the most threads also makes a recording. The puzzle must
/// outlive the solver.
void add_observation(Solver& solver, const AnyPuzzle& puzzle, const VariantInfo& variant,
                     const Instances& dataset);

namespace scaling {

/// Traces the first few instances on `workers`, and projects the speedup of all of them. The
/// projection takes no further instances after `allowed`.
[[nodiscard]] Recording record(const Subject& subject, const Workers& workers, Seconds allowed);

}  // namespace scaling
}  // namespace puzzlebench
