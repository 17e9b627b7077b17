#pragma once

#include "puzzlebench/bench/judge/judgement.hpp"

// The choice between CPython and PyPy, for a Python source whose language the user has not fixed.
// Where PyPy is the judge's only Python, the source starts under it. Where the judge offers both,
// the source is not too slow until it is too slow under PyPy too.

namespace puzzlebench {

[[nodiscard]] bool should_start_with_pypy(const Sources& sources, const JudgeToolchain& judge);

/// Builds it for CPython instead if PyPy is not installed or refuses it.
[[nodiscard]] Submission build_with_pypy_first(const Sources& sources, const BuildSetup& setup);

/// Calls run_tests(), for any submission. The tester is left with the build that got the verdict.
[[nodiscard]] Judgement run_tests_with_pypy_fallback(Tester& tester, const TestPlan& plan);

/// Suggests PyPy to a submission that has timed out, unless it was tried or is mentioned already.
[[nodiscard]] Words remarks_on_pypy(const Submission& submission, const JudgeToolchain& judge);

}  // namespace puzzlebench
