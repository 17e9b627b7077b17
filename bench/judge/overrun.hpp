#pragma once

#include <optional>

#include "puzzlebench/bench/judge/tester.hpp"

// What it means that a run exceeded a limit. The runs that a program has passed predict its time on
// another test, and that tells a program that hangs from one that is slow.

namespace puzzlebench {

/// The effort that it gets through in this long, at the better of its mean rate and its rate on its
/// heaviest test, where start-up counts least. It is 0 if the program has passed nothing.
[[nodiscard]] double effort_within(const AnyPuzzle& puzzle, const PassedRuns& passed, Seconds time);

/// A generous estimate of its time on a test. It is infinite if the program has passed nothing.
[[nodiscard]] Seconds expected_time(const AnyPuzzle& puzzle, const PassedRuns& passed,
                                    const TestFile& test);

/// A run that is still going after this long is taken to hang. It is several times the time that is
/// `expected`, and infinite where that would be too long to wait for.
[[nodiscard]] Seconds hang_threshold(Seconds expected, Seconds limit);

/// The limit for a run that is to show what a slow program answers, or whether it ends at all.
[[nodiscard]] Seconds extended_limit(Seconds limit);

enum class Overrun {
  worst_case,  ///< It was only slow, on a test that the plan excuses.
  failure,
  hang,
};

/// Decides what an overrun on one test means.
struct OverrunRule {
  Seconds limit{};
  Seconds to_hang = kUnlimited;  ///< See hang_threshold.
  bool excusable = false;        ///< To be slow on this test is no failure.
  bool ran_alone = false;        ///< No other run was beside the first.

  /// How long to give a second run, if one could change what the first means.
  [[nodiscard]] std::optional<Seconds> second_chance(const TestRun& first) const;

  /// Returns nothing if the test's last run has cleared it.
  [[nodiscard]] std::optional<Overrun> classify(const TestRun& last) const;
};

}  // namespace puzzlebench
