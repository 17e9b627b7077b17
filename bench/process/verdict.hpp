#pragma once

#include <array>
#include <span>
#include <string>
#include <vector>

#include "puzzlebench/bench/process/execution.hpp"
#include "puzzlebench/core/support/named.hpp"

namespace puzzlebench {

enum class Verdict {
  accepted,
  wrong_answer,
  malformed_output,
  time_limit,
  memory_limit,
  output_limit,
  crash,
  compile_error,
};

inline constexpr std::array<Named<Verdict>, 8> kVerdicts{{
    {"accepted", Verdict::accepted},
    {"wrong answer", Verdict::wrong_answer},
    {"malformed output", Verdict::malformed_output},
    {"time limit", Verdict::time_limit},
    {"memory limit", Verdict::memory_limit},
    {"output limit", Verdict::output_limit},
    {"crash", Verdict::crash},
    {"compile error", Verdict::compile_error},
}};

/// What to make of one run.
struct RunVerdict {
  Verdict verdict = Verdict::accepted;
  std::string reason{};
  std::vector<int> answers{};  ///< One for each case, if it is accepted or a wrong answer.
  std::size_t wrong_case = 0;  ///< The index of the first wrong answer.
  Execution execution{};       ///< Only the start of its output is kept.
};

/// Rules on all but whether the answers to `cases` instances are right.
[[nodiscard]] RunVerdict rule_on(const Execution& execution, Limits limits, std::size_t cases,
                                 bool numbered);

/// Turns an accepted run into a wrong answer if it is one.
void compare_answers(RunVerdict& run, std::span<const int> expected);

}  // namespace puzzlebench
