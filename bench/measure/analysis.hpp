#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "puzzlebench/bench/measure/series_times.hpp"
#include "puzzlebench/bench/measure/statistics.hpp"
#include "puzzlebench/bench/runs/run.hpp"
#include "puzzlebench/core/support/function_ref.hpp"

// The figures that follow from a run's repetitions. They point into the run.

namespace puzzlebench {

/// The limit on a speedup that is no fault of the solver or its schedule.
inline constexpr const char* kMachineLimit = "the machine";

/// Whether a ratio could lie on either side of 1, and is less precise than the run was to be.
[[nodiscard]] bool is_inconclusive(const Estimate& ratio, const Run& run);

/// A parallel configuration against the serial one of the same solver and instances.
struct Scaling {
  Estimate speedup;
  Estimate serial_throughput;  ///< On the same batch.
  double efficiency = 0;
  std::optional<double> serial_fraction;
  std::optional<double> extra_work;  ///< Search overhead: 0.1 is a tenth more than serial.
  std::vector<double> busy;          ///< The share of the time that each worker spent in tasks.
  std::optional<double> ceiling;     ///< Total work over the critical path.
  std::string limited_by;            ///< The likeliest reason, if efficiency is poor.
  std::optional<Estimate> machine_speedup;  ///< The hardware's limit for these threads.
  std::optional<double> share_of_machine;   ///< The speedup over that: 1 is all of it.
  bool inconclusive = false;   ///< Its interval holds 1, and is wider than the run's precision.
  bool uses_one_core = false;  ///< It is a program, and never used a second core that it had.
};

/// A configuration that was measured.
struct Row {
  const Series* series = nullptr;
  Estimate throughput;
  std::optional<Scaling> scaling;
  std::optional<Estimate> versus_reference;  ///< Against the data set's baseline on one thread.
};

/// A solver's place among others, on one data set or over several.
struct Ranked {
  std::size_t rank = 1;    ///< Shared by those that tie with its first. 0 is none.
  Estimate versus_best{};  ///< Its time over the fastest's: `vs_fastest`.
  Estimate gap{};  ///< Its time over that of the first in the rank before it, or in its own.

  /// It shares a rank, by an interval wider than the run's precision.
  bool inconclusive = false;

  /// It is ranked by its time alone, as there are too few repetitions to tell a tie from a lead.
  bool provisional = false;

  /// Only where the run subtracts start-up: nothing clear remained of its time.
  bool lost_in_startup = false;

  [[nodiscard]] bool is_doubtful() const { return inconclusive || provisional; }
};

/// A solver's place among those measured serially on a data set.
struct Place : Ranked {
  const Series* series = nullptr;
  Blocks times{};      ///< For an instance, in each repetition,
  Estimate seconds{};  ///< and their mean.
};

/// One data set. Ratios never cross from one to another.
struct Section {
  const DatasetInfo* dataset = nullptr;
  std::vector<Row> rows;
  std::vector<Place> ranking;
  std::vector<Place> lost_in_startup;  ///< See Ranked. They are not in the ranking.
  std::vector<const Series*> failures;

  [[nodiscard]] const Row* serial_row(const std::string& solver) const;
  [[nodiscard]] std::string title() const;
};

/// The time for an instance in each repetition.
[[nodiscard]] std::vector<double> seconds_per_instance(const Series& series);

/// Ranks solvers that are in order of time. `ratio` is one's time over another's, by their indices.
/// Two tie if the interval of that ratio includes 1, or if they are within 0.5%.
void assign_ranks(std::span<Ranked* const> solvers,
                  FunctionRef<Estimate(std::size_t, std::size_t)> ratio, std::size_t repetitions,
                  const Run& run);

/// The places of measured, serial series of one data set, from the fastest on.
[[nodiscard]] std::vector<Place> rank(std::span<const Series* const> series, const Run& run);

[[nodiscard]] std::vector<Section> analyse(const Run& run);

/// Reasons to doubt the run.
[[nodiscard]] std::vector<std::string> warnings_for(const Run& run);

}  // namespace puzzlebench
