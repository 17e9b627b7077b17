#pragma once

#include <string>
#include <vector>

#include "puzzlebench/bench/measure/arrangements.hpp"
#include "puzzlebench/bench/measure/statistics.hpp"
#include "puzzlebench/bench/puzzle/any_puzzle.hpp"
#include "puzzlebench/bench/runs/run.hpp"

namespace puzzlebench::calibration {

/// Some variants on some instances. Ratios are against the first variant.
struct Job {
  const AnyPuzzle& puzzle;
  Instances instances;
  std::vector<std::string> variants;
  std::vector<Arrangement> arrangements{};  ///< With none it is measured as by `compare`.
};

[[nodiscard]] Run measure(const Job& job, Seconds seconds, const Machine& machine);

/// How many times as fast as the first variant on one thread the job's last configuration is, as
/// measure() finds it.
[[nodiscard]] Estimate measured_ratio(const Job& job, Seconds seconds, const Machine& machine);

/// The same ratio by plain passes over all the instances, which take turns for `seconds`. None of
/// the code that measures is used, and no thread is bound.
[[nodiscard]] double plain_ratio(const Job& job, Seconds seconds);

/// "1.93 ±2.0%".
[[nodiscard]] std::string with_margin(const Estimate& estimate);

// Each part prints a table in Markdown.

/// Serial variants whose costs are planted, and so known.
void planted_ratios(int runs);

/// Speedups of tasks that sleep, on more cores than there are. False if too many are wrong.
[[nodiscard]] bool sleeping_tasks();

/// How often the intervals of short runs of real solvers hold the mean of all those runs.
void coverage(int runs);

}  // namespace puzzlebench::calibration
