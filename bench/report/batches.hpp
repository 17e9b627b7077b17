#pragma once

#include <string>
#include <vector>

#include "puzzlebench/bench/report/study.hpp"

// A run's speedups, by solver and schedule.

namespace puzzlebench::reporting {

/// A solver's speedups under one schedule with its options.
struct Split {
  std::vector<const Row*> rows;  ///< By rising number of threads. Each has its scaling.

  [[nodiscard]] const Row* on(int threads) const;

  /// The series on that many threads, or else on the most.
  [[nodiscard]] const Series& series_near(int threads) const;
};

/// One solver's speedups on one data set. From run format 3 on, they all come from one batch.
struct Batch {
  const Section* section = nullptr;
  std::string solver;
  bool featured = false;  ///< The solver is a program, or the data set's baseline or its fastest.
  std::vector<Split> splits{};

  [[nodiscard]] const Estimate& serial_throughput() const;

  [[nodiscard]] bool is_program() const { return any_series().is_program(); }
  [[nodiscard]] bool is_sample() const { return any_series().batch_sample() > 0; }

  /// "on 48 of 2,000 instances", or nothing if the batch is no sample.
  [[nodiscard]] std::string sample_text() const;

 private:
  [[nodiscard]] const Series& any_series() const { return *splits.front().rows.front()->series; }
};

[[nodiscard]] std::vector<Batch> batches_of(const Section& section);
[[nodiscard]] std::vector<Batch> batches_of(const Study& study);

/// The featured batches, grouped by their solver. Programs come first, and then the baselines.
[[nodiscard]] std::vector<std::vector<Batch>> featured_by_solver(const Study& study);

}  // namespace puzzlebench::reporting
