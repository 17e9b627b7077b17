#pragma once

#include "puzzlebench/bench/measure/solver.hpp"

namespace puzzlebench {

/// Gives a variant's parallel contenders their untimed passes. Each profiles its batch. For each
/// schedule and depth, the first with the most threads also records its tasks and projects its
/// speedup. The puzzle must outlive the solver.
void add_observation(Solver& solver, const AnyPuzzle& puzzle, const VariantInfo& variant,
                     const Instances& dataset);

}  // namespace puzzlebench
