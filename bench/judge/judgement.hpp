#pragma once

#include <optional>
#include <string>

#include "puzzlebench/bench/judge/diagnosis.hpp"

namespace puzzlebench {

/// All that `judge` learns about a program.
struct Judgement {
  Submission submission;
  std::optional<std::uint64_t> seed{};
  Tally tally{};
  Findings findings{};
  std::optional<Diagnosis> diagnosis{};  ///< Of the worst finding.
  double hard_effort = 0;                ///< If not 0, a test of this or more is a worst case.
  std::string replay{};                  ///< A shell's line that runs it on the counterexample.

  [[nodiscard]] Verdict verdict() const;

  /// Whether the verdict is a time limit because the program hangs.
  [[nodiscard]] bool hangs() const { return diagnosis && diagnosis->hangs; }
};

/// Examines a program that compiled, and diagnoses its worst failure.
[[nodiscard]] Judgement judge(Examiner& examiner, const TestPlan& plan, Seconds shrink_time,
                              const Workers& workers);

/// All that is worth saying beside the verdict, a paragraph each.
[[nodiscard]] Words remarks_on(const AnyPuzzle& puzzle, const Judgement& judgement);

[[nodiscard]] std::string to_text(const AnyPuzzle& puzzle, const Judgement& judgement, Ink ink);
[[nodiscard]] std::string to_jsonl(const AnyPuzzle& puzzle, const Judgement& judgement);

/// "1.20 s (1.18 s of CPU time)".
[[nodiscard]] std::string times_of(const Ending& ending);

}  // namespace puzzlebench
