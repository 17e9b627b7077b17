// What is worth saying beside a verdict.

#include <fmt/format.h>

#include "puzzlebench/bench/judge/judgement.hpp"
#include "puzzlebench/bench/judge/pypy.hpp"
#include "puzzlebench/bench/terminal/figures.hpp"
#include "puzzlebench/bench/terminal/lists.hpp"
#include "puzzlebench/core/support/error.hpp"

namespace puzzlebench {
namespace {

Words remarks_on_cause(const Judgement& judgement, const Counterexample& found) {
  Words remarks;
  if (found.hangs) {
    remarks.push_back(
        fmt::format("It seems to hang, as the slowest test that it passed took {}. Look for a loop "
                    "that never ends.",
                    duration(judgement.passed.slowest.time().count())));
  }
  if (found.run.timed_out() && judgement.passed.count == 0)
    remarks.emplace_back("It finished no test, even with more time. It may hang, or only be slow.");
  const bool answered =
      found.run.verdict == Verdict::wrong_answer || found.run.verdict == Verdict::malformed_output;
  if (answered && !found.run.ending().read_input) {
    remarks.emplace_back(
        "It read none of its input. If it reads a file, make it read standard input, or give its "
        "source file in place of a command.");
  }
  if (found.same_output)
    remarks.emplace_back("It printed the same for every input that was tried.");
  if (found.needs_stack) {
    remarks.push_back(fmt::format(
        "It overflows its stack of {} MB. Look for deep recursion, or large arrays in a function.",
        judgement.submission.limits.stack_bytes / kMegabyte));
  }
  return remarks;
}

Words remarks_on_other_failures(const AnyPuzzle& puzzle, const Judgement& judgement) {
  Words remarks;
  const auto also = [&](const TestRun& run, const std::string& where) {
    remarks.push_back(
        fmt::format("Also, {}: {}, {}.", name_in(kVerdicts, run.verdict), run.reason, where));
  };
  const TestRun* const worst = judgement.worst();
  if (const auto& run = judgement.malformed; run && judgement.fault)
    also(*run, "in: " + printable(run->test.purpose));
  if (const auto& run = judgement.overrun; run && judgement.overrun_fails() && &*run != worst)
    also(*run, "in: " + printable(run->test.purpose));
  if (judgement.malformed && !judgement.fault) {
    remarks.push_back(fmt::format("Its answers could still be read, and were right on {}.",
                                  counted(judgement.passed.instances, "instance")));
  }
  if (const auto& run = judgement.doubtful) {
    const std::string where =
        fmt::format("on {}, which the judge may never ask", puzzle.doubt(run->test.cases[0]));
    if (&*run == worst)
      remarks.push_back("It fails only " + where + '.');
    else if (run->verdict != judgement.verdict())
      also(*run, where);
  }
  return remarks;
}

/// These concern the run that exceeded a limit, or else the one that came nearest.
Words remarks_on_limits(const AnyPuzzle& puzzle, const Judgement& judgement) {
  const Submission& submission = judgement.submission;
  const TestRun& run = judgement.overrun ? *judgement.overrun : judgement.passed.slowest;
  const bool jvm =
      submission.language != nullptr && submission.language->runtime == Language::Runtime::jvm;
  if (run.ending().kind == Ending::Kind::out_of_memory && jvm && !submission.sources) {
    return {
        fmt::format("A JVM sizes its heap by the machine, and so keeps garbage that the judge's "
                    "would collect. Add -Xmx{}m to the command, or give the source file.",
                    heap_megabytes(submission.limits))};
  }
  Words remarks;
  if (run.timed_out()) remarks = remarks_on_pypy(submission, puzzle.judge_limits().toolchain);
  if (run.verdict == Verdict::memory_limit || run.time() < submission.limits.time / 2)
    return remarks;
  if (was_waiting(run.ending())) {
    remarks.push_back(
        fmt::format("Its slowest run took {}: the machine was loaded, or the program was waiting.",
                    times_of(run.ending())));
  }
  if (!judgement.hangs() && judgement.hard_effort > 0 &&
      puzzle.effort(run.test.cases) >= judgement.hard_effort) {
    remarks.emplace_back(
        "The slow test is among our hardest. The judge's own tests may well be easier, and its "
        "machine faster or slower.");
  }
  return remarks;
}

}  // namespace

Words remarks_on(const AnyPuzzle& puzzle, const Judgement& judgement) {
  Words remarks;
  if (judgement.counterexample) remarks = remarks_on_cause(judgement, *judgement.counterexample);
  remarks =
      remarks + remarks_on_other_failures(puzzle, judgement) + remarks_on_limits(puzzle, judgement);
  if (judgement.untried > 0 && judgement.worst() == nullptr) {
    remarks.push_back(
        fmt::format("To keep the wait short, {} of the suite's heavier instances were not tried. "
                    "--worst-case tries every test.",
                    grouped(judgement.untried)));
  }
  if (const std::string& fault = judgement.passed.layout_fault; !fault.empty())
    remarks.push_back("The judge may refuse the layout of its output: " + fault + '.');
  return remarks + judgement.submission.advice;
}

std::string times_of(const Ending& ending) {
  return fmt::format("{} ({} of CPU time)", duration(ending.time.count()),
                     duration(ending.cpu_time.count()));
}

}  // namespace puzzlebench
