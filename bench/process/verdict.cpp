#include "puzzlebench/bench/process/verdict.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>

#include "puzzlebench/bench/process/answers.hpp"
#include "puzzlebench/bench/terminal/figures.hpp"

namespace puzzlebench {
namespace {

RunVerdict rule_on_ending(const Ending& ending, Limits limits) {
  using enum Ending::Kind;
  switch (ending.kind) {
    case out_of_time:
      return {Verdict::time_limit,
              fmt::format("ran for more than {} ({} by the clock, {} of CPU time)",
                          duration(limits.time.count()), duration(ending.time.count()),
                          duration(ending.cpu_time.count()))};
    case out_of_memory:
      return {Verdict::memory_limit,
              fmt::format("used more than {} MB", limits.memory_bytes / kMegabyte)};
    case too_much_output:
      return {Verdict::output_limit, fmt::format("printed more than {} MiB", kOutputLimit >> 20)};
    case signalled: {
      const char* const name = ::sigabbrev_np(ending.code);
      return {Verdict::crash, name == nullptr
                                  ? fmt::format("killed by signal {}", ending.code)
                                  : fmt::format("killed by signal {}, SIG{} ({})", ending.code,
                                                name, ::sigdescr_np(ending.code))};
    }
    default:
      if (ending.code == 0) return {};
      return {Verdict::crash, fmt::format("exited with status {}", ending.code)};
  }
}

}  // namespace

RunVerdict rule_on(const Execution& execution, Limits limits, std::size_t cases, bool numbered) {
  RunVerdict run = rule_on_ending(execution.ending, limits);
  if (run.verdict == Verdict::accepted) {
    PrintedAnswers printed = read_answers(execution.output, cases, numbered);
    if (printed.problem.empty()) {
      run.answers = std::move(printed.answers);
    } else {
      run = {Verdict::malformed_output, "output:" + printed.problem};
    }
  }
  constexpr std::size_t kOutputKept = 2000;  // It holds the answers to a file of the judge's size.
  run.execution = {execution.ending, execution.output.substr(0, kOutputKept), execution.error_tail};
  return run;
}

void compare_answers(RunVerdict& run, std::span<const int> expected) {
  if (run.verdict != Verdict::accepted) return;
  const auto [printed, right] = std::ranges::mismatch(run.answers, expected);
  if (right == expected.end()) return;
  run.verdict = Verdict::wrong_answer;
  run.wrong_case = right - expected.begin();
  run.reason = fmt::format("{}expected {}, got {}",
                           expected.size() > 1 ? fmt::format("case {}: ", run.wrong_case + 1) : "",
                           *right, *printed);
}

}  // namespace puzzlebench
