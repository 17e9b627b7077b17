#pragma once

#include <optional>
#include <string>
#include <vector>

#include "puzzlebench/bench/judge/tester.hpp"

namespace puzzlebench {

/// A hint names a mutant: one of our solvers with a deliberate mistake.
struct Hints {
  /// These printed what the submission printed, on every test that was compared. There are several
  /// if no test told them apart.
  std::vector<MistakeInfo> mutants{};
  std::size_t compared = 0;  ///< How many different instances those tests had.
  bool cut_short = false;    ///< Time ran out before a mutant could be named or ruled out.
  bool none_match = false;   ///< Every mutant was ruled out.
};

/// A memory error or undefined behaviour in a user's C or C++.
struct SanitizerFinding {
  std::string file;
  std::size_t line = 0;
  std::string problem;
  std::string code;  ///< The text of that line.
};

/// The smallest failure that was found, and what is known of its cause.
struct Counterexample {
  TestRun run{};
  std::size_t numbers_before = 0;  ///< The size of the input before shrinking.
  std::size_t shown_case = 0;      ///< The case that is wrong, or the slowest.
  bool hangs = false;              ///< It is a time limit, far beyond what its other runs predict.
  bool repeats = true;
  bool minimal = false;      ///< Shrinking ended by itself, and was not cut short.
  bool leaks_state = false;  ///< Several cases are left, and none can be dropped.
  bool needs_stack = false;  ///< It is a crash that a larger stack cures.
  bool same_output = false;  ///< It prints the same for inputs whose answers differ.
  std::optional<Ending>
      slowest_alone{};  ///< It is set if the file is too slow, but no one case is.
  Hints hints{};
  std::optional<SanitizerFinding> sanitizer{};
  std::string replay{};  ///< A shell's line that runs the submission on it.
};

/// The suspects are the mutants that give the counterexample's wrong answer. One is named only
/// after the submission has also matched it on a suite, which is made to tell mutants apart.
[[nodiscard]] Hints find_hints(Tester& tester, const TestRun& counterexample);

/// Builds the submission again with AddressSanitizer and UndefinedBehaviorSanitizer. Returns
/// nothing unless it has C or C++ sources, and the compiler has those sanitizers.
[[nodiscard]] std::optional<Submission> build_sanitized(const Tester& tester, std::size_t slot);

/// The fault in that build's output, at the innermost stack frame that is in the user's files.
[[nodiscard]] std::optional<SanitizerFinding> read_sanitizer_report(const std::string& report,
                                                                    const Sources& sources);

}  // namespace puzzlebench
