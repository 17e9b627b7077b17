#include "puzzlebench/bench/measure/paired.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace puzzlebench {
namespace {

/// How many blocks must repeat a stratum before the variance is estimated within strata. Each gives
/// a degree of freedom: with under 3 the interval would be very wide, and over 16 gain little.
std::size_t enough_repeats(std::size_t strata) {
  constexpr std::size_t kFewest = 3;
  constexpr std::size_t kMost = 16;
  return std::clamp(strata / 2, kFewest, kMost);
}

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

/// The stratified mean of the first `count` blocks.
Mean mean_of_first(const Blocks& blocks, std::size_t count) {
  const std::size_t strata = std::min<std::size_t>(blocks.strata, count);
  std::vector<double> visits(strata);
  for (std::size_t block = 0; block < count; ++block) ++visits[block % strata];

  Mean mean;
  std::vector<double> stratum_means(strata);
  double weights = 0;
  double squared_weights = 0;
  for (std::size_t block = 0; block < count; ++block) {
    const double weight = (blocks.sizes.empty() ? 1 : blocks.sizes[block]) / visits[block % strata];
    stratum_means[block % strata] += blocks.values[block] / visits[block % strata];
    mean.value += weight * blocks.values[block];
    weights += weight;
    squared_weights += weight * weight;
  }
  mean.value /= weights;

  const bool within_strata = count >= strata + enough_repeats(strata);
  mean.degrees = static_cast<double>(count - (within_strata ? strata : 1));
  const double error = std::sqrt(squared_weights / std::max(mean.degrees, 1.0)) / weights;
  const double scale = mean.value == 0 ? 0 : error / mean.value;
  for (std::size_t block = 0; block < count; ++block) {
    const double centre = within_strata ? stratum_means[block % strata] : mean.value;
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
