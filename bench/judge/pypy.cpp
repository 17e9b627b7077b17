#include "puzzlebench/bench/judge/pypy.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>

#include "puzzlebench/bench/terminal/figures.hpp"
#include "puzzlebench/bench/terminal/terminal.hpp"

namespace puzzlebench {
namespace {

const Language& pypy() { return language_named("pypy"); }

bool is_pypy_installed() {
  const Words interpreter{split_words(pypy().run).front()};
  return std::ranges::any_of(files_named_by(interpreter), [](const std::string& path) {
    return path.find('/') != std::string::npos && ::access(path.c_str(), X_OK) == 0;
  });
}

bool may_become_pypy(const std::optional<Sources>& sources) {
  return sources && !sources->language_is_fixed && sources->language->name == "python";
}

/// PyPy may lack a module, need more memory, or be slow where CPython was not.
bool may_be_pypys_fault(const Judgement& under_pypy, const Judgement& under_cpython) {
  const TestRun* const worst = under_pypy.worst();
  if (worst == nullptr) return false;
  if (worst->timed_out()) return under_cpython.passed_ordinary && !under_pypy.passed_ordinary;
  return worst->verdict == Verdict::crash || worst->verdict == Verdict::memory_limit;
}

}  // namespace

bool should_start_with_pypy(const Sources& sources, const JudgeToolchain& judge) {
  return judge.python_is_pypy && may_become_pypy(sources);
}

Submission build_with_pypy_first(const Sources& sources, const BuildSetup& setup) {
  if (!is_pypy_installed()) {
    return with_advice(
        build_as_given(sources, setup),
        fmt::format("The judge's Python is PyPy, which is often several times as fast as the "
                    "CPython that ran it here. To be judged with it, install {}.",
                    pypy().package));
  }
  Submission for_pypy = build_as_given(sources.as("pypy"), setup);
  if (for_pypy.compile_errors.empty()) return for_pypy;
  Submission cpython = build_as_given(sources, setup);
  if (!cpython.compile_errors.empty()) return cpython;
  return with_advice(cpython,
                     "CPython ran it here. The judge's Python is PyPy, which refuses it: " +
                         first_error(for_pypy.compile_errors));
}

Judgement run_tests_with_pypy_fallback(Tester& tester, const TestPlan& plan) {
  const JudgeLimits judge = tester.puzzle().judge_limits();
  const Submission cpython = tester.submission();
  if (!cpython.sources || !may_become_pypy(cpython.sources) || judge.toolchain.python_is_pypy ||
      !is_pypy_installed())
    return run_tests(tester, plan);
  Judgement first = run_tests(tester, plan, AtTimeout::stop);
  if (first.fault || !first.overrun || !first.overrun->timed_out()) return first;

  note("it is too slow under CPython; trying PyPy");
  BuildSetup setup{judge.toolchain, cpython.limits, tester.launcher(0)};
  // PyPy has its own memory limit, unless the user has given one.
  if (setup.limits.memory_bytes == limits_for(cpython.language, judge).memory_bytes)
    setup.limits.memory_bytes = limits_for(&pypy(), judge).memory_bytes;
  Submission for_pypy = build_as_given(cpython.sources->as("pypy"), setup);
  if (for_pypy.compile_errors.empty()) {
    for_pypy.command.variables = cpython.command.variables;
    tester.restart(for_pypy);
    Judgement second = run_tests(tester, plan);
    if (!may_be_pypys_fault(second, first)) {
      const bool helps = !second.overrun_fails();
      second.submission = with_advice(
          for_pypy,
          fmt::format(
              "This verdict is for PyPy. Under CPython it {}ran for more than {}, in: {}.{}",
              helps ? "" : "also ", duration(cpython.limits.time.count()),
              printable(first.overrun->test.purpose), helps ? " Submit it as PyPy3." : ""));
      return second;
    }
  }
  tester.restart(with_advice(cpython,
                             "This verdict is for CPython. PyPy is often faster, but the program "
                             "fails under it: --language pypy shows how."));
  return run_tests(tester, plan);
}

Words remarks_on_pypy(const Submission& submission, const JudgeToolchain& judge) {
  if (submission.language != &language_named("python")) return {};
  const bool is_installed = is_pypy_installed();
  if (may_become_pypy(submission.sources) && (judge.python_is_pypy || is_installed)) return {};
  return {fmt::format(
      "CPython ran it here. {} PyPy, which is often several times as fast. To try it, {}.",
      judge.python_is_pypy ? "The judge's Python is" : "The judge also offers",
      is_installed ? "give the source file with --language pypy"
                   : "install " + std::string(pypy().package))};
}

}  // namespace puzzlebench
