#pragma once

#include <string>
#include <vector>

#include "puzzlebench/bench/puzzle/any_puzzle.hpp"
#include "puzzlebench/bench/terminal/words.hpp"

// Making, cutting and ordering the files that a program is tried on.

namespace puzzlebench {

using TestFiles = std::vector<TestFile>;

inline constexpr const char* kMixedPurpose = "a mix of the heavier tests";

/// A test of its own copy of these cases.
[[nodiscard]] TestFile test_of(const AnyPuzzle& puzzle, std::string purpose,
                               const Instances& cases);

/// The cases that the judge may never ask if `doubtful`, and otherwise the rest.
[[nodiscard]] TestFile cases_of(const AnyPuzzle& puzzle, const TestFile& test, bool doubtful);

[[nodiscard]] TestFile slice_of(const TestFile& test, std::size_t first, std::size_t count);

/// The cases in order, in files of at most this effort, or else of one case.
[[nodiscard]] TestFiles pieces_of(const AnyPuzzle& puzzle, const TestFile& test, double effort);

/// The cases of all the tests, dealt into new files of at most this effort and of the judge's size.
/// Any first few of the files hold an equal effort from each test.
[[nodiscard]] TestFiles mix_of(const AnyPuzzle& puzzle, const TestFiles& tests, double effort);

/// The lightest first, and none that is empty.
[[nodiscard]] TestFiles by_effort(const AnyPuzzle& puzzle, TestFiles tests);

/// Data sets or files, cut to the judge's size. It says what it leaves out as beyond the limits.
/// With `any_size` it leaves nothing out, and cuts a file only if its format has one instance to a
/// file.
[[nodiscard]] TestFiles tests_in(const AnyPuzzle& puzzle, const Words& datasets, bool any_size,
                                 const Workers& workers);

/// How many numbers the text of these cases has.
[[nodiscard]] std::size_t numbers_in(const AnyPuzzle& puzzle, const Instances& cases);

}  // namespace puzzlebench
