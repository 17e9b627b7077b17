#pragma once

#include <span>
#include <vector>

#include "puzzlebench/bench/report/wording.hpp"

// The same configurations, followed through several runs.

namespace puzzlebench::reporting {

struct Track {
  Key key;                      ///< Without its data set.
  std::vector<Estimate> rates;  ///< In each run: instances a second, or 0 if that is not known,
  Texts failures{};             ///< and then why, if it was tried.
  std::vector<std::uint64_t> samples{};  ///< The size of its batch, if that is a sample.

  /// Against the first run that has a rate. 0 if their batches differ.
  [[nodiscard]] double gain(std::size_t run) const;
};

/// The same instances, whatever each run calls them.
struct TrackedSet {
  const DatasetInfo* dataset;
  std::vector<Track> tracks{};
};

[[nodiscard]] std::vector<TrackedSet> tracked_sets(std::span<const Run> runs);

/// For each solver, the geometric mean of its serial gains, on the data sets that all runs have.
[[nodiscard]] std::vector<Track> mean_gains(std::span<const TrackedSet> sets);

}  // namespace puzzlebench::reporting
