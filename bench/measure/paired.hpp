#pragma once

#include <cstdint>
#include <vector>

#include "puzzlebench/bench/measure/statistics.hpp"

// From timings to a block's time, and from blocks to a figure with an interval.

namespace puzzlebench {

/// Estimates a solver's time on one slice from its times in each round. The median of its ratios to
/// the baseline cancels drift and discards interruptions. That is multiplied by the baseline's own
/// time, so a slice that really is slow keeps its weight. The baseline may be `times` itself.
[[nodiscard]] double paired_seconds(std::vector<double> times, const std::vector<double>& baseline);

/// A quantity, as each block found it. Block `i` took the stratum `i % strata`.
struct Blocks {
  std::vector<double> values;
  std::vector<double> sizes{};  ///< Of each block's stratum. Empty if they are equal.
  std::uint64_t strata = 1;
};

/// The stratified mean: each stratum counts by its size, however often it was taken.
[[nodiscard]] double weighted_mean(const Blocks& blocks);

/// The stratified mean of positive values, with its interval. The interval includes the sampling
/// error, until every stratum has been timed and enough of them twice to estimate the noise alone.
[[nodiscard]] Estimate mean_of(const Blocks& blocks);

/// The ratio of two such means, whose blocks were timed together. What they share cancels.
[[nodiscard]] Estimate paired_ratio(const Blocks& numerator, const Blocks& denominator);

}  // namespace puzzlebench
