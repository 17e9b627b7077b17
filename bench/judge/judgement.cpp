#include "puzzlebench/bench/judge/judgement.hpp"

#include <fmt/format.h>

#include "puzzlebench/bench/terminal/figures.hpp"
#include "puzzlebench/bench/terminal/interrupt.hpp"
#include "puzzlebench/core/support/error.hpp"

namespace puzzlebench {
namespace {

/// A wrong answer on a light test ends an examination before it can show whether the program is too
/// slow as well. So the heaviest test is tried, beside the diagnosis if there is a slot to spare.
void try_heaviest(Examiner& examiner, const TestFile& heaviest, Findings& findings) {
  try {
    TestRun run = examiner.run(heaviest, examiner.limits(), examiner.slots() - 1);
    if (run.overran()) findings.overrun = std::move(run);
  } catch (const Interrupted&) {
    return;  // The wrong answer is still to be reported.
  }
}

std::string also(const TestRun& run, std::string_view where) {
  return fmt::format("Also, {}: {}, {}", name_in(kVerdicts, run.result.verdict), run.result.reason,
                     where);
}

void add_remarks_on_failure(const AnyPuzzle& puzzle, const Judgement& judgement,
                            const Diagnosis& found, Words& remarks) {
  const Findings& findings = judgement.findings;
  const bool answered = found.failure.result.verdict == Verdict::wrong_answer ||
                        found.failure.result.verdict == Verdict::malformed_output;
  if (answered && !found.failure.ending().read_input) {
    remarks.emplace_back(
        "It read none of its input. If it reads a file, make it read standard input, or give its "
        "source file in place of a command.");
  }
  if (found.same_output) remarks.emplace_back("It printed the same for every input.");
  if (found.needs_stack) {
    remarks.push_back(fmt::format(
        "It overflows its stack of {} MB. Look for deep recursion, or large arrays in a function.",
        judgement.submission.limits.stack_bytes / kMegabyte));
  }
  if (findings.fault && findings.overrun) {
    remarks.push_back(
        also(*findings.overrun, "in: " + printable(findings.overrun->test.purpose) + '.'));
  }
  if (findings.doubtful) {
    const std::string what = fmt::format("on {}, which the judge may never ask.",
                                         puzzle.doubt(findings.doubtful->test.cases[0]));
    remarks.push_back(findings.worst() == &*findings.doubtful ? "It fails only " + what
                                                              : also(*findings.doubtful, what));
  }
}

/// On the run that passed a limit, or else the one that came nearest.
void add_remarks_on_limits(const AnyPuzzle& puzzle, const Judgement& judgement, Words& remarks) {
  const Submission& submission = judgement.submission;
  const TestRun& run =
      judgement.findings.overrun ? *judgement.findings.overrun : judgement.tally.slowest;
  const bool jvm =
      submission.language != nullptr && submission.language->runtime == Language::Runtime::jvm;
  if (run.ending().kind == Ending::Kind::out_of_memory && jvm && submission.source.empty()) {
    remarks.push_back(
        fmt::format("A JVM sizes its heap by the machine, and so keeps garbage that the judge's "
                    "would collect. Add -Xmx{}m to the command, or give the source file.",
                    heap_megabytes(submission.limits)));
  }
  if (run.result.verdict == Verdict::memory_limit || run.ending().time < submission.limits.time / 2)
    return;
  if (run.ending().cpu_time < 0.75 * run.ending().time) {
    remarks.push_back(
        fmt::format("Its slowest run took {}: the machine was loaded, or the program was waiting.",
                    times_of(run.ending())));
  }
  if (judgement.hard_effort > 0 && puzzle.effort(run.test.cases) >= judgement.hard_effort) {
    remarks.emplace_back(
        "The slow test is among our hardest. The judge's own tests may well be easier, and its "
        "machine faster or slower.");
  }
}

}  // namespace

Verdict Judgement::verdict() const {
  if (!submission.compile_errors.empty()) return Verdict::compile_error;
  return diagnosis ? diagnosis->failure.result.verdict : Verdict::accepted;
}

Judgement judge(Examiner& examiner, const Syllabus& syllabus, Seconds shrink_time,
                const Workers& workers) {
  Judgement judgement{.submission = examiner.submission(),
                      .findings = examine(examiner, syllabus, workers)};
  judgement.tally = examiner.tally();
  const Findings found = judgement.findings;
  const TestRun* const worst = found.worst();
  if (worst == nullptr) return judgement;
  const bool speed_unknown = worst->result.verdict == Verdict::wrong_answer && found.fault &&
                             !found.overrun && !syllabus.heavy.empty();
  workers.for_each(speed_unknown ? 2 : 1, [&](std::size_t task) {
    if (task == 0) judgement.diagnosis = diagnose(examiner, *worst, syllabus, shrink_time, workers);
    if (task == 1) try_heaviest(examiner, syllabus.heavy.back(), judgement.findings);
  });
  return judgement;
}

Words remarks_on(const AnyPuzzle& puzzle, const Judgement& judgement) {
  Words remarks;
  if (judgement.diagnosis) add_remarks_on_failure(puzzle, judgement, *judgement.diagnosis, remarks);
  add_remarks_on_limits(puzzle, judgement, remarks);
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
