#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "puzzlebench/bench/puzzle/any_puzzle.hpp"
#include "puzzlebench/bench/terminal/words.hpp"

// A test is one input file, which holds one or more cases. Its effort is the puzzle's estimate of
// how long an ordinary program takes on it. A doubtful case is one that the judge may never ask.

namespace puzzlebench {

using TestFiles = std::vector<TestFile>;

/// The tests that a submission meets, in their order. Light ones come first, so that a slow program
/// is found wrong soon.
struct TestPlan {
  /// Files that are to stay `whole` keep their doubtful cases.
  TestPlan(const AnyPuzzle& puzzle, const TestFiles& files, bool whole = false);

  /// Adds the ordinary tests. A program that is too slow only on others then passes, unless it
  /// hangs. Until then the plan is strict: any overrun fails.
  void excuse_worst_cases(const AnyPuzzle& puzzle);

  [[nodiscard]] bool is_strict() const { return ordinary.empty(); }

  TestFiles light;     ///< The lighter half of the files.
  TestFiles ordinary;  ///< Random instances across the judge's sizes, the same for every seed.
  std::function<TestFile(std::uint64_t index)> fresh;
  Seconds fresh_time{};
  TestFiles heavy;
  TestFiles doubtful;
  std::optional<std::uint64_t> seed;  ///< It is set if any test is generated.
};

/// Data sets or files, cut to the judge's size. It says what it leaves out as beyond the limits.
/// With `any_size` it leaves nothing out, and cuts a file only if its format has one instance to a
/// file.
[[nodiscard]] TestFiles tests_in(const AnyPuzzle& puzzle, const Words& datasets, bool any_size,
                                 const Workers& workers);

/// What `suite` calls the files of its test with this index: "01" for the first.
[[nodiscard]] std::string test_name(std::size_t index);

/// The test has its own copy of the cases.
[[nodiscard]] TestFile test_of(const AnyPuzzle& puzzle, std::string purpose,
                               const Instances& cases);

/// Keeps the doubtful cases, or else the others.
[[nodiscard]] TestFile cases_of(const AnyPuzzle& puzzle, const TestFile& test, bool doubtful);

[[nodiscard]] TestFile slice_of(const TestFile& test, std::size_t first, std::size_t count);

/// As many of the first cases as stay within this effort, and at least one.
[[nodiscard]] TestFile start_of(const AnyPuzzle& puzzle, const TestFile& test, double effort);

/// Deals the cases of all the tests into new files of at most this effort and of the judge's size.
/// Any first few of the files are a stratified sample: they hold an equal effort from each test.
[[nodiscard]] TestFiles mix_of(const AnyPuzzle& puzzle, const TestFiles& tests, double effort);

/// Puts the lightest first, and drops those that are empty.
[[nodiscard]] TestFiles by_effort(const AnyPuzzle& puzzle, TestFiles tests);

/// How many numbers the text of these cases has.
[[nodiscard]] std::size_t numbers_in(const AnyPuzzle& puzzle, const Instances& cases);

}  // namespace puzzlebench
