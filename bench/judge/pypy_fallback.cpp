// A judge that offers both lets the author choose PyPy, so a Python source is not too slow until it
// is too slow under that.

#include <fmt/format.h>

#include "puzzlebench/bench/judge/examination.hpp"
#include "puzzlebench/bench/terminal/figures.hpp"
#include "puzzlebench/bench/terminal/terminal.hpp"

namespace puzzlebench {
namespace {

/// Nothing unless it is a source that CPython runs only because nobody chose.
std::optional<Sources> as_pypy(const Submission& submission, const JudgeLimits& judge) {
  const std::optional<Sources>& sources = submission.sources;
  if (!sources || sources->language_is_fixed || sources->language->name != "python" ||
      judge.toolchain.python_is_pypy || !is_installed(language_named("pypy")))
    return std::nullopt;
  return sources->as("pypy");
}

/// PyPy's own memory limit, unless the user has given one.
Limits limits_under(const Language& pypy, const Submission& cpython, const JudgeLimits& judge) {
  Limits limits = cpython.limits;
  if (limits.memory_bytes == limits_for(cpython.language, judge).memory_bytes)
    limits.memory_bytes = limits_for(&pypy, judge).memory_bytes;
  return limits;
}

/// It may lack a module, need more memory, or be slow where CPython was not.
bool may_be_pypys_fault(const Findings& under_pypy, const Findings& under_cpython) {
  const TestRun* const worst = under_pypy.worst();
  if (worst == nullptr) return false;
  if (worst->timed_out()) return under_cpython.passed_ordinary && !under_pypy.passed_ordinary;
  return worst->result.verdict == Verdict::crash || worst->result.verdict == Verdict::memory_limit;
}

}  // namespace

Findings examine(Examiner& examiner, const TestPlan& plan, const Workers& workers) {
  const JudgeLimits judge = examiner.puzzle().judge_limits();
  const Submission cpython = examiner.submission();
  const std::optional<Sources> sources = as_pypy(cpython, judge);
  Findings first = examine_build(examiner, plan, workers, sources.has_value());
  if (!sources || first.fault || !first.overrun || !first.overrun->timed_out()) return first;

  note("it is too slow under CPython; trying PyPy");
  Submission pypy =
      build_submission(*sources, judge.toolchain, limits_under(*sources->language, cpython, judge),
                       examiner.launcher(0));
  if (pypy.compile_errors.empty()) {
    pypy.command.variables = cpython.command.variables;
    examiner.restart(pypy);
    Findings second = examine_build(examiner, plan, workers, false);
    if (!may_be_pypys_fault(second, first)) {
      const bool helps = !second.overrun_fails();
      examiner.add_advice(fmt::format(
          "This verdict is for PyPy. Under CPython it {}ran for more than {}, in: {}.{}",
          helps ? "" : "also ", duration(cpython.limits.time.count()),
          printable(first.overrun->test.purpose), helps ? " Submit it as PyPy3." : ""));
      return second;
    }
  }
  examiner.restart(cpython);
  examiner.add_advice(
      "This verdict is for CPython. PyPy is often faster, but the program fails under it: "
      "--language pypy shows how.");
  return examine_build(examiner, plan, workers, false);
}

}  // namespace puzzlebench
