#pragma once

#include <string>

#include "puzzlebench/bench/puzzle/any_puzzle.hpp"
#include "puzzlebench/bench/terminal/status.hpp"
#include "puzzlebench/bench/terminal/words.hpp"

namespace puzzlebench {

struct InspectionJob {
  const AnyPuzzle* puzzle = nullptr;
  Words files;
  bool strict = false;        ///< The files must have the judge's exact format and limits.
  std::string variant;        ///< This solver's work is counted.
  double time_limit = 10;     ///< It gets this many seconds for each instance.
  double mutant_seconds = 5;  ///< All the mutants together get this long.
};

/// Validates the files, and prints what they hold and which mutants they miss. It fails if a strict
/// check does, or if an instance reaches the time limit.
[[nodiscard]] Status inspect_files(const InspectionJob& job, const Workers& workers);

}  // namespace puzzlebench
