#pragma once

#include <mutex>
#include <optional>
#include <set>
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
    return timed_out() || result.verdict == Verdict::memory_limit;
  }
  [[nodiscard]] bool timed_out() const { return result.verdict == Verdict::time_limit; }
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
  TestRun heaviest;  ///< The one with the greatest effort.
  TestRun latest;
  std::string layout_fault;
  std::optional<TestRun> malformed;  ///< The first run whose answers had to be salvaged.
};

/// Runs one program on tests, and keeps count. Threads may run at once, each in a slot of its own.
class Examiner {
 public:
  Examiner(const AnyPuzzle& puzzle, Submission submission, std::span<const Launcher> launchers)
      : puzzle_(puzzle), submission_(std::move(submission)), launchers_(launchers) {}

  [[nodiscard]] const AnyPuzzle& puzzle() const { return puzzle_; }
  [[nodiscard]] const Submission& submission() const { return submission_; }
  [[nodiscard]] Limits limits() const { return submission_.limits; }
  [[nodiscard]] std::size_t slots() const { return launchers_.size(); }

  [[nodiscard]] const Launcher& launcher(std::size_t slot) const { return launchers_[slot]; }

  /// Where the output is malformed but its answers can still be told, the run is ruled on by those.
  TestRun run(TestFile test, Limits limits, std::size_t slot = 0);

  /// The same, but malformed output is always that.
  TestRun run_strictly(TestFile test, Limits limits, std::size_t slot = 0);

  /// Forgets all runs, and goes on with another build of the program. No run may be under way.
  void restart(Submission submission);

  /// It goes before the submission's other advice.
  void add_advice(const std::string& advice) {
    submission_.advice.insert(submission_.advice.begin(), advice);
  }

  [[nodiscard]] Tally tally() const;

  /// Whether the runs that printed answers, right or wrong, have all printed the same.
  [[nodiscard]] bool has_constant_answers() const;

 private:
  [[nodiscard]] TestRun rule(TestFile test, const Execution& execution, Limits limits) const;
  void salvage(TestRun& run, const std::string& output);
  void count(const TestRun& run, std::string_view output);

  const AnyPuzzle& puzzle_;
  Submission submission_;
  std::span<const Launcher> launchers_;
  mutable std::mutex mutex_;
  Tally tally_;
  std::set<std::vector<int>> answers_printed_;  // Up to two.
  std::set<int> guessed_right_;  // The answers that salvaging has guessed at, where all were right.
};

}  // namespace puzzlebench
