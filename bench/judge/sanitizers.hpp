#pragma once

#include <optional>
#include <string>

#include "puzzlebench/bench/judge/submission.hpp"

namespace puzzlebench {

/// A memory error or undefined behaviour in a user's C or C++.
struct SanitizerFinding {
  std::string file;
  std::size_t line = 0;
  std::string problem;  ///< In the sanitizer's words.
  std::string code;     ///< The text of that line.
};

/// The same program with AddressSanitizer and UndefinedBehaviorSanitizer. Nothing unless it is
/// built from C or C++ sources, and the compiler has them.
[[nodiscard]] std::optional<Submission> build_sanitized(const Submission& submission,
                                                        const JudgeToolchain& judge,
                                                        const Launcher& launcher);

/// The first finding that has a place in the user's files.
[[nodiscard]] std::optional<SanitizerFinding> run_sanitized(const Submission& sanitized,
                                                            std::string_view input,
                                                            const Launcher& launcher);

}  // namespace puzzlebench
