#pragma once

#include <functional>
#include <string>

#include "puzzlebench/bench/measure/solver.hpp"
#include "puzzlebench/bench/process/outside_program.hpp"

namespace puzzlebench {

/// A variant or a program, whose CPU time on single instances is wanted.
struct TimedSolver {
  std::string name;

  /// Solves one instance on one core. The result has a timing, unless it has a failure. Threads may
  /// call this at once, each with its own slot.
  std::function<PassResult(const Instances& one, std::size_t slot)> solve;
};

// The puzzle and the program must outlive these. `limit` is for one instance.

[[nodiscard]] TimedSolver timed_variant(const AnyPuzzle& puzzle, const VariantInfo& variant,
                                        Seconds limit);
[[nodiscard]] TimedSolver timed_program(const AnyPuzzle& puzzle, const OutsideProgram& program,
                                        Seconds limit);

}  // namespace puzzlebench
