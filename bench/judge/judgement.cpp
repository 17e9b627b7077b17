#include "puzzlebench/bench/judge/judgement.hpp"

#include <algorithm>

#include "puzzlebench/bench/terminal/interrupt.hpp"

namespace puzzlebench {
namespace {

/// A wrong answer on a light test ends an examination before it can show whether the program is too
/// slow as well. So the heaviest of the tests that would decide that is tried.
void try_speed(Examiner& examiner, const TestPlan& plan, std::size_t slot, Findings& findings) {
  const TestFiles& deciding = plan.is_strict() ? plan.heavy : plan.ordinary;
  if (deciding.empty()) return;
  TestRun run = examiner.run(deciding.back(), examiner.limits(), slot);
  if (!run.overran()) return;
  findings.overrun = std::move(run);
  findings.overrun_kind = Overrun::failure;
}

/// The mistakes are modelled only within the judge's limits, and only for programs that solve.
bool may_have_hints(const AnyPuzzle& puzzle, const Diagnosis& found) {
  const TestRun& failure = found.failure;
  for (std::size_t at = 0; at < failure.test.cases.size(); ++at) {
    if (puzzle.beyond_judge(failure.test.cases[at])) return false;
  }
  return failure.result.verdict == Verdict::wrong_answer && found.repeats &&
         failure.ending().read_input;
}

/// While the first slot shrinks the failure, the last does what needs no counterexample.
void look_into(const TestRun& failure, Examiner& examiner, const TestPlan& plan,
               Seconds shrink_time, const Workers& workers, Judgement& judgement) {
  const AnyPuzzle& puzzle = examiner.puzzle();
  const bool hangs = failure.timed_out() && judgement.findings.overrun_kind == Overrun::hang;
  const std::size_t last_slot = examiner.slots() - 1;
  std::optional<Submission> sanitized;
  Diagnosis& found = judgement.diagnosis.emplace(Diagnosis{failure});
  workers.for_each(2, [&](std::size_t task) {
    if (task == 0) {
      found = diagnose(examiner, failure, hangs, plan, shrink_time);
      return;
    }
    sanitized = build_sanitized(examiner.submission(), puzzle.judge_limits().toolchain,
                                examiner.launcher(last_slot));
    if (failure.result.verdict == Verdict::wrong_answer && !judgement.findings.overrun)
      try_speed(examiner, plan, last_slot, judgement.findings);
  });
  if (sanitized)
    found.sanitizer =
        run_sanitized(*sanitized, puzzle.to_text(found.failure.test.cases), examiner.launcher(0));
  if (!may_have_hints(puzzle, found)) return;
  found.hints = find_hints(examiner, found.failure, workers);
  found.same_output = found.same_output && examiner.has_constant_answers();
  if (found.same_output) found.hints = {};  // Countless faults have that effect.
}

}  // namespace

Verdict Judgement::verdict() const {
  if (!submission.compile_errors.empty()) return Verdict::compile_error;
  return diagnosis ? diagnosis->failure.result.verdict : Verdict::accepted;
}

Judgement judge(Examiner& examiner, const TestPlan& plan, Seconds shrink_time,
                const Workers& workers) {
  const Findings findings = examine(examiner, plan, workers);
  Judgement judgement{
      .submission = examiner.submission(), .tally = examiner.tally(), .findings = findings};
  if (findings.worst() == nullptr) return judgement;
  try {
    look_into(*findings.worst(), examiner, plan, shrink_time, workers, judgement);
  } catch (const Interrupted&) {
    if (judgement.diagnosis)
      judgement.diagnosis->hints.cut_short = judgement.verdict() == Verdict::wrong_answer;
  }
  return judgement;
}

}  // namespace puzzlebench
