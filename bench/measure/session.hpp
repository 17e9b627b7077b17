#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "puzzlebench/bench/measure/job.hpp"

namespace puzzlebench {

/// Measures jobs in interleaved rounds, so that a slow spell of the machine falls on all alike.
/// It prints nothing and knows no clock but its stopwatch.
class Session {
 public:
  struct Setup {
    Seconds min_time;
    Seconds time_limit;
    Stopwatch stopwatch;
    /// Called before each step, with the share of all steps that is done, or -1. It may throw.
    std::function<void(const Key& next, double share)> before_step;
    /// Called whenever the run has gained a result.
    std::function<void(const Run& run)> save;
  };

  /// `run` may hold earlier results. They are kept, and only the rest is measured.
  Session(Run run, Setup setup) : run_(std::move(run)), setup_(std::move(setup)) {}

  [[nodiscard]] const Run& run() const { return run_; }

  /// Throws Error if the run has another data set of this name.
  void add(const DatasetInfo& dataset);

  /// Adds a job, whose trial is now and under the time limit itself. Returns how it failed.
  std::optional<Failure> admit(Job job);

  /// Adds a job whose solver is known to fit the time limit on one thread.
  void add(Job job);

  void measure();

 private:
  struct Entry {
    Job job;
    std::size_t series;
    std::uint64_t iterations = 0;  // 0 until the trial.
  };

  [[nodiscard]] bool lacks(const Entry& entry, int round) const;
  void run_trial(Entry& entry, Seconds limit);
  void repeat(Entry& entry);

  Run run_;
  Setup setup_;
  std::vector<Entry> entries_;
};

}  // namespace puzzlebench
