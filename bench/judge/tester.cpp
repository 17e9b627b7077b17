#include "puzzlebench/bench/judge/tester.hpp"

#include <algorithm>

#include "puzzlebench/bench/process/answers.hpp"

namespace puzzlebench {
namespace {

/// A virtual machine with a heap that fits the limit crashes where other programs would be stopped.
bool filled_its_heap(const TestRun& run) {
  const std::string& errors = run.execution.error_tail;
  return run.verdict == Verdict::crash &&
         (errors.find("java.lang.OutOfMemoryError") != std::string::npos ||
          errors.find("JavaScript heap out of memory") != std::string::npos);
}

}  // namespace

Execution Tester::execute(const TestFile& test, Limits limits, std::size_t slot) {
  return launchers_[slot].run(submission_.command, puzzle_.to_text(test.cases), limits);
}

TestRun Tester::run(const TestFile& test, const Options& options) {
  Limits limits = submission_.limits;
  limits.time = options.time.value_or(limits.time);
  limits.stack_bytes = options.stack_bytes.value_or(limits.stack_bytes);
  Execution execution = execute(test, limits, options.slot);
  if (const std::optional<Sources>& sources = submission_.sources) {
    execution.error_tail = with_users_path(execution.error_tail, submission_.command.folder,
                                           copy_name(*sources->language), sources->main);
  }

  limits.time = std::min(limits.time, time_limit());  // A reason never names an extended limit.
  TestRun run{rule_on(execution, limits, test.cases.size(), puzzle_.numbered()), test};
  compare_answers(run, test.answers);
  if (filled_its_heap(run)) {
    run.verdict = Verdict::memory_limit;
    run.reason = "its heap is full";
  }
  if (options.is_strict) return run;

  const std::scoped_lock lock(mutex_);
  if (run.verdict == Verdict::malformed_output) salvage(run, execution.output);
  if (!run.answers.empty()) remember(run, execution.output);
  return run;
}

// A guess could take a debug figure for the answer. So it shows a wrong answer only once such
// guesses have been right about different answers.
void Tester::salvage(TestRun& run, const std::string& output) {
  constexpr std::size_t kRightGuessesNeeded = 2;
  const auto [answers, is_guess] = salvage_answers(output, run.test.cases.size());
  if (answers.empty()) return;
  if (answers == run.test.answers)
    history_.salvaged.insert(answers.begin(), answers.end());
  else if (is_guess && history_.salvaged.size() < kRightGuessesNeeded)
    return;
  if (!history_.malformed) history_.malformed = run;
  run = {{.answers = answers, .execution = run.execution}, run.test};
  compare_answers(run, run.test.answers);
}

void Tester::remember(const TestRun& run, std::string_view output) {
  if (history_.printed.size() < 2) history_.printed.insert(run.answers);
  if (!run.passed()) return;
  PassedRuns& passed = history_.passed;
  if (passed.layout_fault.empty() && !history_.malformed)
    passed.layout_fault = layout_fault(output, puzzle_.answers_text(run.test.answers));
  const double effort = puzzle_.effort(run.test.cases);
  ++passed.count;
  passed.instances += run.test.cases.size();
  passed.time += run.time();
  passed.effort += effort;
  passed.peak_bytes = std::max(passed.peak_bytes, run.ending().peak_bytes);
  if (run.time() > passed.slowest.time()) passed.slowest = run;
  if (effort > puzzle_.effort(passed.heaviest.test.cases)) passed.heaviest = run;
  passed.latest = run;
}

void Tester::restart(Submission submission) {
  submission_ = std::move(submission);
  history_ = {};
}

PassedRuns Tester::passed() const {
  const std::scoped_lock lock(mutex_);
  return history_.passed;
}

std::optional<TestRun> Tester::first_malformed() const {
  const std::scoped_lock lock(mutex_);
  return history_.malformed;
}

bool Tester::has_constant_answers() const {
  const std::scoped_lock lock(mutex_);
  return history_.printed.size() < 2;
}

}  // namespace puzzlebench
