#include "puzzlebench/bench/judge/examiner.hpp"

#include <algorithm>

#include "puzzlebench/bench/judge/build.hpp"
#include "puzzlebench/bench/process/answers.hpp"

namespace puzzlebench {
namespace {

/// A virtual machine with a heap that fits the limit crashes where other programs would be stopped.
bool filled_its_heap(const RunVerdict& result) {
  const std::string& errors = result.execution.error_tail;
  return result.verdict == Verdict::crash &&
         (errors.find("java.lang.OutOfMemoryError") != std::string::npos ||
          errors.find("JavaScript heap out of memory") != std::string::npos);
}

}  // namespace

TestRun Examiner::run(TestFile test, Limits limits, std::size_t slot) {
  const Execution execution =
      launchers_[slot].run(submission_.command, puzzle_.to_text(test.cases), limits);
  TestRun run = rule(std::move(test), execution, limits);
  if (run.result.verdict == Verdict::malformed_output) salvage(run, execution.output);
  count(run, execution.output);
  return run;
}

TestRun Examiner::run_strictly(TestFile test, Limits limits, std::size_t slot) {
  const Execution execution =
      launchers_[slot].run(submission_.command, puzzle_.to_text(test.cases), limits);
  return rule(std::move(test), execution, limits);
}

void Examiner::restart(Submission submission) {
  submission_ = std::move(submission);
  tally_ = {};
  answers_printed_.clear();
  guessed_right_.clear();
}

TestRun Examiner::rule(TestFile test, const Execution& execution, Limits limits) const {
  limits.time = std::min(limits.time, submission_.limits.time);
  RunVerdict result = rule_on(execution, limits, test.cases.size(), puzzle_.numbered());
  compare_answers(result, test.answers);
  if (const std::optional<Sources>& sources = submission_.sources) {  // A traceback names the copy.
    std::string& errors = result.execution.error_tail;
    errors =
        replace_all(replace_all(errors, submission_.command.folder + '/', ""),
                    std::string(kCopyStem).append(sources->language->extensions[0]), sources->main);
  }
  if (filled_its_heap(result)) {
    result.verdict = Verdict::memory_limit;
    result.reason = "its heap is full";
  }
  return {std::move(test), std::move(result)};
}

// A guess could take a debug figure for the answer. So it shows a wrong answer only once such
// guesses have been right about different answers.
void Examiner::salvage(TestRun& run, const std::string& output) {
  constexpr std::size_t kRightGuessesNeeded = 2;
  const auto [answers, is_guess] = salvage_answers(output, run.test.cases.size());
  if (answers.empty()) return;
  const std::scoped_lock lock(mutex_);
  if (answers == run.test.answers)
    guessed_right_.insert(answers.begin(), answers.end());
  else if (is_guess && guessed_right_.size() < kRightGuessesNeeded)
    return;
  if (!tally_.malformed) tally_.malformed = run;
  run.result = {.answers = answers, .execution = run.result.execution};
  compare_answers(run.result, run.test.answers);
}

Tally Examiner::tally() const {
  const std::scoped_lock lock(mutex_);
  return tally_;
}

bool Examiner::has_constant_answers() const {
  const std::scoped_lock lock(mutex_);
  return answers_printed_.size() < 2;
}

void Examiner::count(const TestRun& run, std::string_view output) {
  if (run.result.answers.empty()) return;
  const std::scoped_lock lock(mutex_);
  if (answers_printed_.size() < 2) answers_printed_.insert(run.result.answers);
  if (!run.passed()) return;
  if (tally_.layout_fault.empty() && !tally_.malformed) {
    tally_.layout_fault = layout_fault(output, puzzle_.answers_text(run.test.answers));
  }
  const double effort = puzzle_.effort(run.test.cases);
  ++tally_.runs;
  tally_.instances += run.test.cases.size();
  tally_.time += run.ending().time;
  tally_.effort += effort;
  if (effort > tally_.greatest_effort) tally_.heaviest = run;
  tally_.latest = run;
  tally_.greatest_effort = std::max(tally_.greatest_effort, effort);
  tally_.peak_bytes = std::max(tally_.peak_bytes, run.ending().peak_bytes);
  if (run.ending().time > tally_.slowest.ending().time) tally_.slowest = run;
}

}  // namespace puzzlebench
