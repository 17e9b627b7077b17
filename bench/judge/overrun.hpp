#pragma once

#include <optional>

#include "puzzlebench/bench/judge/examiner.hpp"

// What it means that a run exceeded a limit.

namespace puzzlebench {

enum class Overrun {
  worst_case,  ///< It was only slow, on a test that the plan excuses.
  failure,
  hang,
};

/// What is known of a test, beside its runs.
struct OverrunContext {
  Seconds limit{};
  Seconds to_hang = kUnlimited;  ///< See hang_threshold.
  bool excusable = false;        ///< To be slow on this test is no failure.
  bool ran_alone = false;        ///< No other run was beside the first.
};

/// For a run that is to show what a slow program answers, or whether it ends at all.
[[nodiscard]] Seconds extended_limit(Seconds limit);

/// A run that is still going after this long is taken to hang. It is several times the time that is
/// `expected`, and infinite where that would be too long to wait for.
[[nodiscard]] Seconds hang_threshold(Seconds expected, Seconds limit);

/// How long to give a second run, if one could change what the first means.
[[nodiscard]] std::optional<Seconds> second_chance(const TestRun& first,
                                                   const OverrunContext& context);

/// By the test's last run. Nothing if that has cleared it.
[[nodiscard]] std::optional<Overrun> classify_overrun(const TestRun& last,
                                                      const OverrunContext& context);

}  // namespace puzzlebench
