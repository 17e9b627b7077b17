#pragma once

#include <functional>
#include <optional>

#include "puzzlebench/bench/judge/examiner.hpp"
#include "puzzlebench/bench/judge/test_files.hpp"

namespace puzzlebench {

/// The tests of an examination. Light ones come first, so that a slow program is found wrong soon:
/// the lighter half of the files, then fresh tests, and then the heavier half.
struct Syllabus {
  Syllabus(const AnyPuzzle& puzzle, const TestFiles& files);

  TestFiles light;
  TestFiles heavy;
  TestFiles doubtful;  ///< The cases that the judge may never ask, kept apart from the others.
  std::function<TestFile(std::uint64_t)> fresh;
  Seconds fresh_time{};
};

/// The first failure of each kind. Only a `fault` ends an examination, so the others hide nothing.
struct Findings {
  std::optional<TestRun> fault;     ///< A wrong answer, malformed output, a flood or a crash.
  std::optional<TestRun> overrun;   ///< Of time or memory.
  std::optional<TestRun> doubtful;  ///< Any failure on cases that the judge may never ask.

  /// The one that is the verdict, or null.
  [[nodiscard]] const TestRun* worst() const;
};

/// An interrupt ends it with what it has found, or with Interrupted if that is nothing.
[[nodiscard]] Findings examine(Examiner& examiner, const Syllabus& syllabus,
                               const Workers& workers);

}  // namespace puzzlebench
