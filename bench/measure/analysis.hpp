#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "puzzlebench/bench/measure/series_times.hpp"
#include "puzzlebench/bench/measure/statistics.hpp"
#include "puzzlebench/bench/runs/run.hpp"

// The figures that follow from a run's repetitions. They point into the run.

namespace puzzlebench {

/// The bottlenecks that are no fault of the solver or its schedule.
inline constexpr const char* kHardwareLimit = "hardware limit";
inline constexpr const char* kMachineBusy = "machine busy";

/// A parallel configuration against the serial one of the same solver and instances.
struct Scaling {
  Estimate speedup;
  Estimate serial_throughput;               ///< On the same batch.
  std::optional<Estimate> hardware_limit;   ///< The hardware's limit, from independent copies.
  std::optional<double> fraction_of_limit;  ///< The speedup over the hardware's limit.
  double efficiency = 0;                    ///< The speedup over the number of threads.
  std::optional<double> serial_fraction;    ///< Karp and Flatt's, under strong scaling.
  std::optional<double> search_overhead;    ///< 0.1 is a tenth more work than the serial pass's.
  std::optional<double> parallelism;        ///< Total work over the critical path.
  std::vector<double> busy;    ///< The fraction of the time that each worker spent in tasks.
  std::string limited_by;      ///< The likeliest bottleneck, if the efficiency is poor.
  bool uses_one_core = false;  ///< The solver is a program that never used a second core.
  bool small_sample = false;   ///< The batch is too small to speak for the whole data set.
};

/// A configuration that was measured.
struct SeriesFigures {
  const Series* series = nullptr;
  Estimate throughput;                      ///< Instances a second.
  std::optional<Scaling> scaling;           ///< Only a parallel configuration has this.
  std::optional<Estimate> versus_baseline;  ///< Its speed over the baseline's on one thread.
  const Recording* recording = nullptr;     ///< Of its solver and schedule, on any threads.
  bool from_slices = false;                 ///< Its times are an old run format's estimates.

  [[nodiscard]] const Key& key() const { return series->key; }
  [[nodiscard]] std::optional<double> projected_speedup(int cores) const {
    return recording != nullptr ? recording->projected_speedup(cores) : std::nullopt;
  }
};

/// A solver's rank on one thread, on one data set or over several.
struct RankedSolver {
  const Series* series = nullptr;  ///< Its series on the first data set.
  std::vector<Blocks> times{};     ///< For each data set, an instance's time in each repetition.
  Estimate seconds{};              ///< The mean of those times. Over data sets it is geometric.
  std::size_t rank = 1;            ///< Solvers that tie have the same rank. 0 means unranked.
  Estimate versus_best{};          ///< Its time over the fastest solver's.
  Estimate gap{};                  ///< Its time over that of the solver that it might tie with.
  bool inconclusive = false;       ///< It ties, by an interval wider than the run's precision.
  bool provisional = false;        ///< Too few repetitions were taken to tell a tie from a lead.
  bool lost_in_startup = false;    ///< An old run format subtracted start-up, and nothing was left.

  [[nodiscard]] const std::string& name() const { return series->key.solver; }
};

/// All that was measured on one data set.
struct DatasetFigures {
  const DatasetInfo* dataset = nullptr;
  std::vector<SeriesFigures> rows;
  std::vector<RankedSolver> ranking;  ///< From the fastest on.
  std::vector<RankedSolver> lost_in_startup;
  std::vector<const Series*> failures;
  std::vector<const Series*> timed_alone;  ///< The series with valid times of single instances.

  /// These two return null if the solver has no time on one thread.
  [[nodiscard]] const SeriesFigures* serial_row(const std::string& solver) const;
  [[nodiscard]] const RankedSolver* ranked(const std::string& solver) const;
};

/// Leaves out the data sets on which nothing was measured and nothing failed.
[[nodiscard]] std::vector<DatasetFigures> analyse(const Run& run);

/// Ranks the measured, serial series of one data set, from the fastest on. Two solvers tie if the
/// 95% interval of their time ratio includes 1, or if they are within 0.5%.
[[nodiscard]] std::vector<RankedSolver> rank(std::span<const Series* const> series, const Run& run);

/// Ranks the solvers that have a rank on each of these data sets.
[[nodiscard]] std::vector<RankedSolver> rank_over(std::span<const DatasetFigures> datasets,
                                                  const Run& run);

/// One solver's time over another's. It is the geometric mean of their own ratios on each data set,
/// so no third solver's noise enters it.
[[nodiscard]] Estimate time_ratio(const RankedSolver& one, const RankedSolver& other,
                                  const Run& run);

/// Reasons to doubt the run. The JSON of `diff` quotes them.
[[nodiscard]] std::vector<std::string> warnings_for(const Run& run);

}  // namespace puzzlebench
