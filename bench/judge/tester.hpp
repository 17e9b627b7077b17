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

/// A test, and the verdict on one run of it.
struct TestRun : RunVerdict {
  TestFile test{};

  [[nodiscard]] const Ending& ending() const { return execution.ending; }
  [[nodiscard]] Seconds time() const { return execution.ending.time; }
  [[nodiscard]] bool passed() const { return verdict == Verdict::accepted; }
  [[nodiscard]] bool timed_out() const { return verdict == Verdict::time_limit; }

  /// An overrun is a run that was stopped for its time or its memory, so its answers are unknown.
  [[nodiscard]] bool overran() const { return timed_out() || verdict == Verdict::memory_limit; }
};

/// A summary of the runs that a submission has passed.
struct PassedRuns {
  std::uint64_t count = 0;
  std::uint64_t instances = 0;
  Seconds time{};
  double effort = 0;
  std::uint64_t peak_bytes = 0;
  TestRun slowest{};
  TestRun heaviest{};  ///< The run with the greatest effort.
  TestRun latest{};
  std::string layout_fault{};  ///< See the function of that name.
};

/// Runs one submission on tests, and remembers what they have shown.
class Tester {
 public:
  struct Options {
    std::size_t slot = 0;           ///< Runs that go on side by side each need their own.
    std::optional<Seconds> time{};  ///< This replaces the submission's time limit.
    std::optional<std::uint64_t> stack_bytes{};
    bool is_strict = false;  ///< No answers are salvaged, and the run is not remembered.
  };

  /// Each of the workers' threads is a slot, and needs a launcher.
  Tester(const AnyPuzzle& puzzle, Submission submission, std::span<const Launcher> launchers,
         const Workers& workers)
      : puzzle_(puzzle),
        submission_(std::move(submission)),
        launchers_(launchers),
        workers_(workers) {}
  virtual ~Tester() = default;

  [[nodiscard]] const AnyPuzzle& puzzle() const { return puzzle_; }
  [[nodiscard]] const Submission& submission() const { return submission_; }
  [[nodiscard]] const Workers& workers() const { return workers_; }
  [[nodiscard]] const Launcher& launcher(std::size_t slot) const { return launchers_[slot]; }
  [[nodiscard]] std::size_t slots() const { return workers_.threads(); }
  [[nodiscard]] Seconds time_limit() const { return submission_.limits.time; }

  /// If the output is malformed but its answers can be salvaged, the verdict is on those.
  TestRun run(const TestFile& test, const Options& options);

  /// Forgets all runs, and goes on with another build of the program. No run may be under way.
  void restart(Submission submission);

  [[nodiscard]] PassedRuns passed() const;

  /// The first run whose answers had to be salvaged.
  [[nodiscard]] std::optional<TestRun> first_malformed() const;

  /// Whether the runs that printed answers, right or wrong, have all printed the same.
  [[nodiscard]] bool has_constant_answers() const;

 private:
  struct History {
    PassedRuns passed{};
    std::optional<TestRun> malformed{};
    std::set<std::vector<int>> printed{};  // Only the first two different outputs are kept.
    std::set<int> salvaged{};              // The salvaged answers of the runs that were right.
  };

  /// Unit tests put a fake program here.
  virtual Execution execute(const TestFile& test, Limits limits, std::size_t slot);

  void salvage(TestRun& run, const std::string& output);
  void remember(const TestRun& run, std::string_view output);

  const AnyPuzzle& puzzle_;
  Submission submission_;
  std::span<const Launcher> launchers_;
  const Workers& workers_;
  mutable std::mutex mutex_;
  History history_;
};

}  // namespace puzzlebench
