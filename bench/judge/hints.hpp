#pragma once

#include <vector>

#include "puzzlebench/bench/judge/examiner.hpp"

namespace puzzlebench {

/// Known mistakes that print what a program printed.
struct Hints {
  std::vector<MistakeInfo> strong;  ///< On every run that was compared.
  std::vector<MistakeInfo> weak;    ///< Else, on the counterexample. The most alike come first.
  std::size_t compared = 0;         ///< How many different instances those runs had.
  bool cut_short = false;
};

/// Compares for a few seconds at most, the lightest runs first.
[[nodiscard]] Hints find_hints(const AnyPuzzle& puzzle, const TestRun& counterexample,
                               std::vector<TestRun> history, const Workers& workers);

}  // namespace puzzlebench
