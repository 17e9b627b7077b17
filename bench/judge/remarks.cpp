// What is worth saying beside a verdict.

#include <fmt/format.h>

#include "puzzlebench/bench/judge/judgement.hpp"
#include "puzzlebench/bench/terminal/figures.hpp"
#include "puzzlebench/core/support/error.hpp"

namespace puzzlebench {
namespace {

std::string also(const TestRun& run, std::string_view where) {
  return fmt::format("Also, {}: {}, {}", name_in(kVerdicts, run.result.verdict), run.result.reason,
                     where);
}

void add_remarks_on_failure(const AnyPuzzle& puzzle, const Judgement& judgement,
                            const Diagnosis& found, Words& remarks) {
  const Findings& findings = judgement.findings;
  const bool answered = found.failure.result.verdict == Verdict::wrong_answer ||
                        found.failure.result.verdict == Verdict::malformed_output;
  if (judgement.hangs()) {
    remarks.push_back(
        fmt::format("It seems to hang, as the slowest test that it passed took {}. Look for a loop "
                    "that never ends.",
                    duration(judgement.tally.slowest.ending().time.count())));
  }
  if (found.failure.timed_out() && judgement.tally.runs == 0)
    remarks.emplace_back("It finished no test, even with more time. It may hang, or only be slow.");
  if (answered && !found.failure.ending().read_input) {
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
  for (const std::optional<TestRun>* other : {&findings.malformed, &findings.overrun}) {
    if (*other && &**other != findings.worst() &&
        (other != &findings.overrun || findings.overrun_fails()))
      remarks.push_back(also(**other, "in: " + printable((*other)->test.purpose) + '.'));
  }
  if (findings.malformed && !findings.fault) {
    remarks.push_back(fmt::format("Its answers could still be read, and were right on {}.",
                                  counted(judgement.tally.instances, "instance")));
  }
  if (findings.doubtful && (findings.worst() == &*findings.doubtful ||
                            findings.doubtful->result.verdict != judgement.verdict())) {
    const std::string what = fmt::format("on {}, which the judge may never ask.",
                                         puzzle.doubt(findings.doubtful->test.cases[0]));
    remarks.push_back(findings.worst() == &*findings.doubtful ? "It fails only " + what
                                                              : also(*findings.doubtful, what));
  }
}

/// For CPython that has timed out, where PyPy was neither tried nor is mentioned already.
void add_remark_on_pypy(const AnyPuzzle& puzzle, const Submission& submission, Words& remarks) {
  if (submission.language != &language_named("python")) return;
  const Language& pypy = language_named("pypy");
  const bool is_judges = puzzle.judge_limits().toolchain.python_is_pypy;
  const bool was_free = submission.sources && !submission.sources->language_is_fixed;
  if (was_free && (is_judges || is_installed(pypy))) return;
  remarks.push_back(fmt::format(
      "CPython ran it here. {} PyPy, which is often several times as fast. To try it, {}.",
      is_judges ? "The judge's Python is" : "The judge also offers",
      is_installed(pypy) ? "give the source file with --language pypy"
                         : "install " + std::string(pypy.package)));
}

/// On the run that passed a limit, or else the one that came nearest.
void add_remarks_on_limits(const AnyPuzzle& puzzle, const Judgement& judgement, Words& remarks) {
  const Submission& submission = judgement.submission;
  const TestRun& run =
      judgement.findings.overrun ? *judgement.findings.overrun : judgement.tally.slowest;
  const bool jvm =
      submission.language != nullptr && submission.language->runtime == Language::Runtime::jvm;
  if (run.ending().kind == Ending::Kind::out_of_memory && jvm && !submission.sources) {
    remarks.push_back(
        fmt::format("A JVM sizes its heap by the machine, and so keeps garbage that the judge's "
                    "would collect. Add -Xmx{}m to the command, or give the source file.",
                    heap_megabytes(submission.limits)));
  }
  if (run.timed_out()) add_remark_on_pypy(puzzle, submission, remarks);
  if (run.result.verdict == Verdict::memory_limit || run.ending().time < submission.limits.time / 2)
    return;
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
}

}  // namespace

Words remarks_on(const AnyPuzzle& puzzle, const Judgement& judgement) {
  Words remarks;
  if (judgement.diagnosis) add_remarks_on_failure(puzzle, judgement, *judgement.diagnosis, remarks);
  add_remarks_on_limits(puzzle, judgement, remarks);
  if (const std::size_t untried = judgement.findings.untried;
      untried > 0 && judgement.findings.worst() == nullptr) {
    remarks.push_back(
        fmt::format("To keep the wait short, {} of the suite's heavier instances were not tried. "
                    "--worst-case tries every test.",
                    grouped(untried)));
  }
  if (!judgement.tally.layout_fault.empty()) {
    remarks.push_back(
        "The judge may refuse the layout of its output: " + judgement.tally.layout_fault + '.');
  }
  remarks.insert(remarks.end(), judgement.submission.advice.begin(),
                 judgement.submission.advice.end());
  return remarks;
}

std::string times_of(const Ending& ending) {
  return fmt::format("{} ({} of CPU time)", duration(ending.time.count()),
                     duration(ending.cpu_time.count()));
}

}  // namespace puzzlebench
