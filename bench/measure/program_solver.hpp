#pragma once

#include <span>

#include "puzzlebench/bench/measure/solver.hpp"
#include "puzzlebench/bench/process/outside_program.hpp"

// An outside program as a Solver. The puzzle and the program must outlive all that is made here.

namespace puzzlebench {

/// The program on one core, and on each of these numbers of cores. It needs a launcher for each.
[[nodiscard]] Solver program_solver(const AnyPuzzle& puzzle, const OutsideProgram& program,
                                    const DatasetInfo& dataset, std::span<const int> thread_counts,
                                    const Topology& topology);

/// A pass that launches the program once for each file of the instances. Its timing is that of the
/// whole processes, and nothing is subtracted from it.
[[nodiscard]] std::unique_ptr<Pass> program_pass(const AnyPuzzle& puzzle,
                                                 const OutsideProgram& program,
                                                 const Instances& instances, CoreAllocation cores);

}  // namespace puzzlebench
