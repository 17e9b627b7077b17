#pragma once

#include "puzzlebench/bench/measure/contender.hpp"

// The puzzle must outlive the contenders that are made here.

namespace puzzlebench {

/// What a pass over a batch solves: the batch, or under weak scaling a copy for each thread.
[[nodiscard]] Instances instances_of_pass(const AnyPuzzle& puzzle, const Instances& batch,
                                          const Arrangement& arrangement);

[[nodiscard]] Contender variant_contender(const AnyPuzzle& puzzle, const VariantInfo& variant,
                                          const DatasetInfo& dataset,
                                          const Arrangement& arrangement);

/// A variant, serially and in those arrangements that it can take.
[[nodiscard]] Solver variant_solver(const AnyPuzzle& puzzle, const VariantInfo& variant,
                                    const DatasetInfo& dataset,
                                    const std::vector<Arrangement>& arrangements);

}  // namespace puzzlebench
