#pragma once

#include "puzzlebench/bench/measure/contender.hpp"
#include "puzzlebench/bench/process/outside_program.hpp"

namespace puzzlebench {

/// An outside program, which is started once for each slice. The puzzle and the program must
/// outlive the contender.
[[nodiscard]] Contender program_contender(const AnyPuzzle& puzzle, const OutsideProgram& program,
                                          const DatasetInfo& dataset);

}  // namespace puzzlebench
