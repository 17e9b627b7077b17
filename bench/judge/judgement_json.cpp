#include "puzzlebench/bench/judge/judgement.hpp"
#include "puzzlebench/generators/json/json.hpp"

namespace puzzlebench {
namespace {

Json mistake_names(std::span<const MistakeInfo> mistakes) {
  Json names = Json::array();
  for (const MistakeInfo& mistake : mistakes) names.push_back(mistake.name);
  return names;
}

Json json_of(const std::optional<SanitizerFinding>& finding) {
  if (!finding) return {};
  return {{"file", finding->file},
          {"line", finding->line},
          {"problem", finding->problem},
          {"code", finding->code}};
}

Json failure_keys(const AnyPuzzle& puzzle, const Diagnosis& found) {
  const auto& [test, result] = found.failure;
  return {{"reason", result.reason},
          {"input", test.cases.empty() ? "" : puzzle.to_text(test.cases)},
          {"expected", puzzle.answers_text(test.answers)},
          {"actual", result.execution.output},
          {"stderr", result.execution.error_tail},
          {"repeats", found.repeats},
          {"minimal", found.minimal},
          {"leaks_state", found.leaks_state},
          {"hints", mistake_names(found.hints.strong)},
          {"weak_hints", mistake_names(found.hints.weak)},
          {"hints_cut_short", found.hints.cut_short},
          {"sanitizer", json_of(found.sanitizer)},
          {"case", found.shown_case + 1}};
}

Json summary_of(const std::optional<TestRun>& run) {
  if (!run) return {};
  return {{"verdict", name_in(kVerdicts, run->result.verdict)},
          {"reason", run->result.reason},
          {"test", run->test.purpose},
          {"seconds", run->ending().time.count()},
          {"cpu_seconds", run->ending().cpu_time.count()}};
}

}  // namespace

std::string to_jsonl(const AnyPuzzle& puzzle, const Judgement& judgement) {
  const Tally& tally = judgement.tally;
  const Submission& submission = judgement.submission;
  Json line{{"verdict", name_in(kVerdicts, judgement.verdict())},
            {"seed", judgement.seed ? Json(*judgement.seed) : Json()},
            {"instances", tally.instances},
            {"runs", tally.runs},
            {"slowest_seconds", tally.slowest.ending().time.count()},
            {"time_limit_seconds", submission.limits.time.count()},
            {"peak_megabytes", static_cast<double>(tally.peak_bytes) / kMegabyte},
            {"slowest_cpu_seconds", tally.slowest.ending().cpu_time.count()},
            {"memory_limit_megabytes", submission.limits.memory_bytes / kMegabyte},
            {"stack_limit_megabytes", submission.limits.stack_bytes / kMegabyte},
            {"language", submission.language != nullptr ? Json(submission.language->name) : Json()},
            {"overrun", summary_of(judgement.findings.overrun)},
            {"hangs", judgement.hangs() || judgement.findings.overrun_kind == Overrun::hang},
            {"malformed", summary_of(judgement.findings.malformed)},
            {"untried", judgement.findings.untried},
            {"doubtful", summary_of(judgement.findings.doubtful)},
            {"remarks", remarks_on(puzzle, judgement)}};
  if (judgement.verdict() != Verdict::accepted) {
    Diagnosis uncompiled;
    uncompiled.failure.result.reason = "it does not compile";
    uncompiled.failure.result.execution.error_tail = submission.compile_errors;
    line.update(failure_keys(puzzle, judgement.diagnosis.value_or(uncompiled)));
    line["replay"] = judgement.replay;
  }
  return one_line(line) + '\n';
}

}  // namespace puzzlebench
