#pragma once

#include "puzzlebench/bench/judge/examiner.hpp"

// What the runs that a program has passed say of its time on another test. This is what tells a
// program that hangs from one that is slow.

namespace puzzlebench {

/// The effort that it gets through in this long, at the better of its mean rate and that
/// on its heaviest test, where start-up counts least. 0 if it has passed nothing.
[[nodiscard]] double effort_within(Seconds time, const Tally& tally);

/// A generous estimate of its time on a test. Infinite if it has passed nothing.
[[nodiscard]] Seconds expected_time(const AnyPuzzle& puzzle, const TestFile& test,
                                    const Tally& tally);

}  // namespace puzzlebench
