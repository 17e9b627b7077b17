#pragma once

#include <cstdint>
#include <vector>

#include "puzzlebench/bench/measure/statistics.hpp"

// From timings to a block's time, and from blocks to a figure with an interval.

namespace puzzlebench {

/// A contender's time on one slice, from its times in each round. It is the median of its ratios to
/// the baseline, which cancels the machine's changes of speed and discards interruptions, times the
/// baseline's own time, which keeps slices that really are slow. The baseline may be `times`
/// itself.
[[nodiscard]] double paired_seconds(std::vector<double> times, const std::vector<double>& baseline);

/// A quantity, as each block found it. Block `i` took part `i % parts` of the data set.
struct Blocks {
  std::vector<double> values;
  std::vector<double> sizes{};  ///< Of each block's part. Empty if they are equal.
  std::uint64_t parts = 1;
};

/// Each part counts by its size, however often it was taken.
[[nodiscard]] double weighted_mean(const Blocks& blocks);

/// The same, of positive values. Until the parts have all been taken, and some again, the interval
/// includes the differences between them: the sampling error.
[[nodiscard]] Estimate mean_of(const Blocks& blocks);

/// The ratio of two such means, whose blocks were timed together. What they share cancels.
[[nodiscard]] Estimate paired_ratio(const Blocks& numerator, const Blocks& denominator);

}  // namespace puzzlebench
