#pragma once

#include <span>

#include "puzzlebench/bench/measure/contender.hpp"
#include "puzzlebench/bench/process/outside_program.hpp"

namespace puzzlebench {

/// A program on one core, and on each of these numbers of cores. It needs a launcher for each core.
/// The puzzle and the program must outlive the solver.
[[nodiscard]] Solver program_solver(const AnyPuzzle& puzzle, const OutsideProgram& program,
                                    const DatasetInfo& dataset, std::span<const int> thread_counts,
                                    const Topology& topology);

/// A pass that starts the program once for each file of the instances. Its result has the times of
/// those processes, and nothing is subtracted from them.
[[nodiscard]] std::unique_ptr<Pass> program_pass(const AnyPuzzle& puzzle,
                                                 const OutsideProgram& program,
                                                 const Instances& instances, CoreAllocation cores);

}  // namespace puzzlebench
