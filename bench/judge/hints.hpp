#pragma once

#include <vector>

#include "puzzlebench/bench/judge/examiner.hpp"

namespace puzzlebench {

/// Known mistakes (mutants) that print what a program printed, on every run that was compared.
struct Hints {
  std::vector<MistakeInfo> strong;  ///< The only one that does,
  std::vector<MistakeInfo> weak;    ///< or else a few that no test told apart.
  std::size_t compared = 0;         ///< How many different instances those runs had.
  bool cut_short = false;           ///< Time ran out before a mistake could be named or ruled out.
};

/// The suspects are the mistakes that give the counterexample's wrong answer. One is named only
/// after the program has also matched it on a suite of tests, which is made to tell mistakes apart.
[[nodiscard]] Hints find_hints(Examiner& examiner, const TestRun& counterexample,
                               const Workers& workers);

}  // namespace puzzlebench
