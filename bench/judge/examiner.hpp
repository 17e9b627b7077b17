#pragma once

#include <mutex>
#include <span>
#include <string>
#include <vector>

#include "puzzlebench/bench/judge/submission.hpp"
#include "puzzlebench/bench/process/verdict.hpp"
#include "puzzlebench/bench/puzzle/any_puzzle.hpp"

namespace puzzlebench {

/// A test, and how a program did on it.
struct TestRun {
  TestFile test;
  RunVerdict result;

  [[nodiscard]] bool passed() const { return result.verdict == Verdict::accepted; }
  [[nodiscard]] const Ending& ending() const { return result.execution.ending; }

  /// It was stopped for its time or its memory, so its answers are unknown.
  [[nodiscard]] bool overran() const {
    return result.verdict == Verdict::time_limit || result.verdict == Verdict::memory_limit;
  }
};

/// What a program has passed.
struct Tally {
  std::uint64_t runs = 0;
  std::uint64_t instances = 0;
  Seconds time{};
  double effort = 0;
  double greatest_effort = 0;
  std::uint64_t peak_bytes = 0;
  TestRun slowest;
  std::string layout_fault;
};

/// Runs one program on tests, and keeps count. Threads may run at once, each in a slot of its own.
class Examiner {
 public:
  Examiner(const AnyPuzzle& puzzle, const Submission& submission,
           std::span<const Launcher> launchers)
      : puzzle_(puzzle), submission_(submission), launchers_(launchers) {}

  [[nodiscard]] const AnyPuzzle& puzzle() const { return puzzle_; }
  [[nodiscard]] const Submission& submission() const { return submission_; }
  [[nodiscard]] Limits limits() const { return submission_.limits; }
  [[nodiscard]] std::size_t slots() const { return launchers_.size(); }

  TestRun run(TestFile test, Limits limits, std::size_t slot = 0);

  [[nodiscard]] Tally tally() const;

  /// The runs that printed answers: every wrong one, and the right ones up to a limit.
  [[nodiscard]] std::vector<TestRun> history() const;

 private:
  void count(const TestRun& run, std::string_view output);

  const AnyPuzzle& puzzle_;
  const Submission& submission_;
  std::span<const Launcher> launchers_;
  mutable std::mutex mutex_;
  Tally tally_;
  std::vector<TestRun> history_;
};

}  // namespace puzzlebench
