#pragma once

#include <optional>
#include <string>
#include <vector>

#include "puzzlebench/bench/measure/statistics.hpp"
#include "puzzlebench/bench/runs/run.hpp"

// The figures that follow from a run's repetitions. They point into the run.

namespace puzzlebench {

/// Fewer repetitions than this say too little about the noise.
inline constexpr std::size_t kEnoughRepetitions = 3;

/// A parallel configuration against the serial one of the same solver and instances.
struct Scaling {
  Estimate speedup;
  double efficiency = 0;
  std::optional<double> serial_fraction;
  std::optional<double> extra_work;  ///< 0.1 is a tenth more than serial.
  std::vector<double> busy;          ///< The share of the time that each worker spent in tasks.
  std::optional<double> ceiling;     ///< Total work over the longest chain of tasks.
  std::string limited_by;            ///< The likeliest reason, if efficiency is poor.
};

/// A configuration that was measured.
struct Row {
  const Series* series = nullptr;
  Estimate throughput;
  std::optional<Scaling> scaling;
  std::optional<Estimate> versus_reference;  ///< Against `reference` on one thread.
};

/// A solver's place among those measured serially, by its time without start-up.
struct Place {
  const Series* series = nullptr;
  std::size_t rank = 1;  ///< Shared by those that cannot be told apart from its first.
  Estimate seconds;      ///< For an instance.
  Estimate versus_best;
  double startup = 0;  ///< For a launch.
  /// Its solving cannot be told from its start-up, so `seconds` includes that and is an upper
  /// bound.
  bool lost_in_startup = false;
};

/// One data set. Ratios never cross from one to another.
struct Section {
  const DatasetInfo* dataset = nullptr;
  std::vector<Row> rows;
  std::vector<Place> ranking;
  std::vector<const Series*> failures;

  [[nodiscard]] std::string title() const;
};

/// The time for an instance in each repetition.
[[nodiscard]] std::vector<double> seconds_per_instance(const Series& series);

[[nodiscard]] std::vector<Section> analyse(const Run& run);

/// Reasons to doubt the run.
[[nodiscard]] std::vector<std::string> warnings_for(const Run& run);

}  // namespace puzzlebench
