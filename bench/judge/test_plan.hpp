#pragma once

#include <functional>

#include "puzzlebench/bench/judge/test_files.hpp"

namespace puzzlebench {

/// The tests of an examination, in their order. Light ones come first, so that a slow program is
/// found wrong soon.
struct TestPlan {
  /// Any overrun fails, until excuse_worst_cases() is called. Files that are to stay
  /// `whole` keep their doubtful cases.
  TestPlan(const AnyPuzzle& puzzle, const TestFiles& files, bool whole = false);

  /// Adds the ordinary tests. A program that is too slow only on others then passes, unless it
  /// hangs.
  void excuse_worst_cases(const AnyPuzzle& puzzle);

  [[nodiscard]] bool is_strict() const { return ordinary.empty(); }

  TestFiles light;     ///< The lighter half of the files.
  TestFiles ordinary;  ///< Random instances across the judge's sizes, the same for every seed.
  std::function<TestFile(std::uint64_t)> fresh;
  Seconds fresh_time{};
  TestFiles heavy;
  TestFiles doubtful;  ///< The cases that the judge may never ask, kept apart from the others.
};

}  // namespace puzzlebench
