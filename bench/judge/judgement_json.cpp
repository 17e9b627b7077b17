#include "puzzlebench/bench/judge/judgement.hpp"
#include "puzzlebench/generators/json/json.hpp"

namespace puzzlebench {
namespace {

Json json_of(const std::optional<SanitizerFinding>& finding) {
  if (!finding) return {};
  return {{"file", finding->file},
          {"line", finding->line},
          {"problem", finding->problem},
          {"code", finding->code}};
}

Json json_of(const std::optional<TestRun>& run) {
  if (!run) return {};
  return {{"verdict", name_in(kVerdicts, run->verdict)},
          {"reason", run->reason},
          {"test", run->test.purpose},
          {"seconds", run->time().count()},
          {"cpu_seconds", run->ending().cpu_time.count()}};
}

Json failure_keys(const AnyPuzzle& puzzle, const Counterexample& found) {
  const TestRun& run = found.run;
  Words mutants;
  for (const MistakeInfo& mutant : found.hints.mutants) mutants.emplace_back(mutant.name);
  return {{"reason", run.reason},
          {"input", run.test.cases.empty() ? "" : puzzle.to_text(run.test.cases)},
          {"expected", puzzle.answers_text(run.test.answers)},
          {"actual", run.execution.output},
          {"stderr", run.execution.error_tail},
          {"repeats", found.repeats},
          {"minimal", found.minimal},
          {"leaks_state", found.leaks_state},
          {"hints", mutants.size() == 1 ? mutants : Words{}},
          {"weak_hints", mutants.size() > 1 ? mutants : Words{}},
          {"hints_cut_short", found.hints.cut_short},
          {"sanitizer", json_of(found.sanitizer)},
          {"case", found.shown_case + 1},
          {"replay", found.replay}};
}

}  // namespace

std::string to_jsonl(const AnyPuzzle& puzzle, const Judgement& judgement) {
  const PassedRuns& passed = judgement.passed;
  const Submission& submission = judgement.submission;
  Json line{{"verdict", name_in(kVerdicts, judgement.verdict())},
            {"seed", judgement.seed ? Json(*judgement.seed) : Json()},
            {"instances", passed.instances},
            {"runs", passed.count},
            {"slowest_seconds", passed.slowest.time().count()},
            {"time_limit_seconds", submission.limits.time.count()},
            {"peak_megabytes", static_cast<double>(passed.peak_bytes) / kMegabyte},
            {"slowest_cpu_seconds", passed.slowest.ending().cpu_time.count()},
            {"memory_limit_megabytes", submission.limits.memory_bytes / kMegabyte},
            {"stack_limit_megabytes", submission.limits.stack_bytes / kMegabyte},
            {"language", submission.language != nullptr ? Json(submission.language->name) : Json()},
            {"overrun", json_of(judgement.overrun)},
            {"hangs", judgement.hangs() || judgement.overrun_kind == Overrun::hang},
            {"malformed", json_of(judgement.malformed)},
            {"untried", judgement.untried},
            {"doubtful", json_of(judgement.doubtful)},
            {"remarks", remarks_on(puzzle, judgement)}};
  if (judgement.verdict() != Verdict::accepted) {
    Counterexample uncompiled;
    uncompiled.run.reason = "it does not compile";
    uncompiled.run.execution.error_tail = submission.compile_errors;
    line.update(failure_keys(puzzle, judgement.counterexample.value_or(uncompiled)));
  }
  return one_line(line) + '\n';
}

}  // namespace puzzlebench
