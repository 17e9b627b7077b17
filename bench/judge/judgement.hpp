#pragma once

#include <optional>
#include <string>

#include "puzzlebench/bench/judge/counterexample.hpp"
#include "puzzlebench/bench/judge/overrun.hpp"
#include "puzzlebench/bench/judge/test_plan.hpp"

// Judging has three steps: run the test plan, shrink the worst failure, and print the result.

namespace puzzlebench {

/// All that is known about a submission. It keeps one failure of each kind, the worst first. Only a
/// fault ends the tests, so the other kinds hide nothing.
struct Judgement {
  Submission submission;
  std::optional<std::uint64_t> seed{};
  PassedRuns passed{};
  std::optional<TestRun> fault{};      ///< A wrong answer, a crash, a flood or unreadable output.
  std::optional<TestRun> malformed{};  ///< Malformed output whose answers were salvaged.
  std::optional<TestRun> overrun{};
  Overrun overrun_kind = Overrun::worst_case;
  std::optional<TestRun> doubtful{};  ///< Any failure on cases that the judge may never ask.
  std::size_t untried = 0;  ///< A slow program had no time for this many of the plan's instances.
  bool passed_ordinary = false;
  double hard_effort = 0;  ///< Unless this is 0, a test of this effort is among our hardest.
  std::optional<Counterexample> counterexample{};

  [[nodiscard]] bool overrun_fails() const {
    return overrun && overrun_kind != Overrun::worst_case;
  }

  /// The failure that decides the verdict, or null.
  [[nodiscard]] const TestRun* worst() const {
    if (fault) return &*fault;
    if (malformed) return &*malformed;
    if (overrun && overrun_fails()) return &*overrun;
    return doubtful ? &*doubtful : nullptr;
  }

  /// Ask for it after find_counterexample().
  [[nodiscard]] Verdict verdict() const {
    if (!submission.compile_errors.empty()) return Verdict::compile_error;
    return counterexample ? counterexample->run.verdict : Verdict::accepted;
  }

  [[nodiscard]] bool hangs() const { return counterexample && counterexample->hangs; }
};

enum class AtTimeout { go_on, stop };

/// An interrupt ends it with the failures so far, or with Interrupted if there are none.
[[nodiscard]] Judgement run_tests(Tester& tester, const TestPlan& plan,
                                  AtTimeout at_timeout = AtTimeout::go_on);

/// Shrinks the worst failure, if there is one, and looks for its cause. An interrupt ends it with
/// the smallest failure so far.
void find_counterexample(Tester& tester, const TestPlan& plan, Seconds shrink_time,
                         Judgement& judgement);

/// All that is worth saying beside the verdict, a paragraph each.
[[nodiscard]] Words remarks_on(const AnyPuzzle& puzzle, const Judgement& judgement);

[[nodiscard]] std::string to_text(const AnyPuzzle& puzzle, const Judgement& judgement, Ink ink);
[[nodiscard]] std::string to_jsonl(const AnyPuzzle& puzzle, const Judgement& judgement);

/// Returns a text such as "1.20 s (1.18 s of CPU time)".
[[nodiscard]] std::string times_of(const Ending& ending);

}  // namespace puzzlebench
