#pragma once

#include "puzzlebench/bench/measure/arrangements.hpp"
#include "puzzlebench/bench/measure/solver.hpp"

// A variant as a Solver. The puzzle and the workers must outlive all that is made here.

namespace puzzlebench {

/// What a pass over a batch solves: the batch, or under weak scaling a copy for each thread.
[[nodiscard]] Instances instances_of_pass(const AnyPuzzle& puzzle, const Instances& batch,
                                          const Key& key);

[[nodiscard]] std::unique_ptr<Pass> variant_pass(const AnyPuzzle& puzzle,
                                                 const VariantInfo& variant, const Instances& batch,
                                                 const Key& key, const Workers& workers);

/// The variant on one thread, and in those of the arrangements that it can take.
[[nodiscard]] Solver variant_solver(const AnyPuzzle& puzzle, const VariantInfo& variant,
                                    const DatasetInfo& dataset,
                                    const std::vector<Arrangement>& arrangements);

}  // namespace puzzlebench
