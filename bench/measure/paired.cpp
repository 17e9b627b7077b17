#include "puzzlebench/bench/measure/paired.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace puzzlebench {
namespace {

/// Differences within parts stand in for those between blocks once enough parts have been repeated.
std::size_t enough_repeats(std::size_t parts) { return std::clamp<std::size_t>(parts / 2, 3, 16); }

/// The time at the median speed. Of two it is the harmonic mean: a long pass gets the mean of the
/// speeds that it meets, and not of the times.
double typical_seconds(std::vector<double> seconds) {
  for (double& one : seconds) one = 1 / one;
  return 1 / median(seconds);
}

struct Mean {
  double value = 0;
  std::vector<double> errors{};  // By block. Their squares add up to the relative variance.
  double degrees = 0;
};

/// Of the first `count` blocks.
Mean mean_of_first(const Blocks& blocks, std::size_t count) {
  const std::size_t parts = std::min<std::size_t>(blocks.parts, count);
  std::vector<double> visits(parts);
  for (std::size_t block = 0; block < count; ++block) ++visits[block % parts];

  Mean mean;
  std::vector<double> part_means(parts);
  double weights = 0;
  double squared_weights = 0;
  for (std::size_t block = 0; block < count; ++block) {
    const double weight = (blocks.sizes.empty() ? 1 : blocks.sizes[block]) / visits[block % parts];
    part_means[block % parts] += blocks.values[block] / visits[block % parts];
    mean.value += weight * blocks.values[block];
    weights += weight;
    squared_weights += weight * weight;
  }
  mean.value /= weights;

  const bool within_parts = count >= parts + enough_repeats(parts);
  mean.degrees = static_cast<double>(count - (within_parts ? parts : 1));
  const double error = std::sqrt(squared_weights / std::max(mean.degrees, 1.0)) / weights;
  const double scale = mean.value == 0 ? 0 : error / mean.value;
  for (std::size_t block = 0; block < count; ++block) {
    const double centre = within_parts ? part_means[block % parts] : mean.value;
    mean.errors.push_back(scale * (blocks.values[block] - centre));
  }
  return mean;
}

/// Successive blocks are autocorrelated, so the variance is scaled as for an AR(1) process: by
/// (1 + r) / (1 - r) for a lag-1 correlation r, but by no more than if all blocks were one.
Estimate estimate_of(double value, const std::vector<double>& errors, double degrees) {
  // The sample correlation of n values is too low by (1 + 4r) / n. A few blocks cannot rule out a
  // high r, so the greatest such bias is added.
  constexpr double kGreatestBias = 5;
  const double variance = std::inner_product(errors.begin(), errors.end(), errors.begin(), 0.0);
  if (variance == 0) return with_interval(value, 0, degrees);
  const auto count = static_cast<double>(errors.size());
  const double covariance =
      std::inner_product(errors.begin() + 1, errors.end(), errors.begin(), 0.0);
  const double correlation =
      std::clamp(covariance / variance + kGreatestBias / count, 0.0, (count - 1) / (count + 1));
  return with_interval(value, std::sqrt(variance * (1 + correlation) / (1 - correlation)), degrees);
}

}  // namespace

double paired_seconds(std::vector<double> times, const std::vector<double>& baseline) {
  std::ranges::transform(times, baseline, times.begin(), std::divides());
  return median(times) * typical_seconds(baseline);
}

double weighted_mean(const Blocks& blocks) {
  return mean_of_first(blocks, blocks.values.size()).value;
}

Estimate mean_of(const Blocks& blocks) {
  const Mean mean = mean_of_first(blocks, blocks.values.size());
  return estimate_of(mean.value, mean.errors, mean.degrees);
}

Estimate paired_ratio(const Blocks& numerator, const Blocks& denominator) {
  const std::size_t count = std::min(numerator.values.size(), denominator.values.size());
  Mean above = mean_of_first(numerator, count);
  const Mean below = mean_of_first(denominator, count);
  std::ranges::transform(above.errors, below.errors, above.errors.begin(), std::minus());
  return estimate_of(above.value / below.value, above.errors,
                     std::min(above.degrees, below.degrees));
}

}  // namespace puzzlebench
