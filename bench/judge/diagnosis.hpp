#pragma once

#include <optional>

#include "puzzlebench/bench/judge/examination.hpp"
#include "puzzlebench/bench/judge/hints.hpp"
#include "puzzlebench/bench/judge/sanitizers.hpp"

namespace puzzlebench {

/// What can be learned from a failure.
struct Diagnosis {
  TestRun failure;  ///< The smallest that was found.
  std::size_t numbers_before = 0;
  std::size_t shown_case = 0;  ///< The one that is wrong, or the slowest.
  bool hangs = false;          ///< It is a time limit, far beyond what its other runs predict.
  bool repeats = true;
  bool minimal = false;                   ///< Shrinking ended by itself, and was not cut short.
  bool leaks_state = false;               ///< Several cases are left, and none can be dropped.
  bool needs_stack = false;               ///< It is a crash that a larger stack cures.
  std::optional<Ending> slowest_alone{};  ///< If the file is too slow, but no one case of it.
  bool same_output = false;               ///< For inputs whose answers differ.
  Hints hints{};
  std::optional<SanitizerFinding> sanitizer{};
};

/// Shrinks a failure and looks into it, in the examiner's first slot only. It leaves the hints and
/// the sanitizers to its caller. An interrupt ends it with the smallest failure so far.
[[nodiscard]] Diagnosis diagnose(Examiner& examiner, const TestRun& failure, bool hangs,
                                 const TestPlan& plan, Seconds shrink_time);

}  // namespace puzzlebench
