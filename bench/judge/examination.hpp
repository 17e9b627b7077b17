#pragma once

#include <optional>

#include "puzzlebench/bench/judge/examiner.hpp"
#include "puzzlebench/bench/judge/overrun.hpp"
#include "puzzlebench/bench/judge/test_plan.hpp"

namespace puzzlebench {

/// One failure of each kind. Only a `fault` ends an examination, so the others hide nothing.
struct Findings {
  std::optional<TestRun>
      fault;  ///< A wrong answer, a flood, a crash, or output that tells nothing.
  std::optional<TestRun> malformed;  ///< Malformed output, whose answers could still be told.
  std::optional<TestRun> overrun;    ///< Of time or memory,
  Overrun overrun_kind = Overrun::worst_case;  ///< and what that means.
  std::optional<TestRun> doubtful;  ///< Any failure on cases that the judge may never ask.
  std::size_t untried = 0;  ///< Instances of the plan's files that a slow program had no time for.
  bool passed_ordinary = false;

  [[nodiscard]] bool overrun_fails() const {
    return overrun && overrun_kind != Overrun::worst_case;
  }

  /// The one that is the verdict, or null.
  [[nodiscard]] const TestRun* worst() const;
};

/// An interrupt ends it with what it has found, or with Interrupted if that is nothing. If a Python
/// source is too slow under CPython, the examiner may go on with it under PyPy.
[[nodiscard]] Findings examine(Examiner& examiner, const TestPlan& plan, const Workers& workers);

/// The same with one build, and with `stop_when_slow` only as far as its first timeout.
[[nodiscard]] Findings examine_build(Examiner& examiner, const TestPlan& plan,
                                     const Workers& workers, bool stop_when_slow);

}  // namespace puzzlebench
