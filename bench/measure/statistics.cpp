#include "puzzlebench/bench/measure/statistics.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace puzzlebench {
namespace {

/// An estimate on the scale of logarithms.
struct LogMean {
  double value = 0;
  double variance = 0;  // Of the estimate, not of one measurement.
  int degrees = 0;
};

double square(double value) { return value * value; }

LogMean log_mean(Sample sample) {
  const auto size = static_cast<double>(sample.size());
  LogMean mean{.degrees = static_cast<int>(sample.size()) - 1};
  // Measured from the first value, so that equal values have no variance at all.
  double offset = 0;
  for (const double value : sample) offset += std::log(value / sample[0]) / size;
  for (const double value : sample) mean.variance += square(std::log(value / sample[0]) - offset);
  mean.value = std::log(sample[0]) + offset;
  mean.variance /= size * std::max(mean.degrees, 1);
  return mean;
}

/// Welch's degrees of freedom are rounded down, which errs towards caution.
LogMean difference(LogMean a, LogMean b) {
  LogMean result{a.value - b.value, a.variance + b.variance, std::min(a.degrees, b.degrees)};
  if (result.degrees > 0 && result.variance > 0) {
    const double spread = square(a.variance / result.variance) / a.degrees +
                          square(b.variance / result.variance) / b.degrees;
    result.degrees = static_cast<int>(1 / spread + 1e-9);
  }
  return result;
}

/// The t with 2.5% above it, by bisection.
double critical_t(int degrees) {
  double low = 1.9;
  double high = 13;
  while (high - low > 1e-9) {
    const double middle = (low + high) / 2;
    (student_tail(middle, degrees) > 0.025 ? low : high) = middle;
  }
  return high;
}

Estimate to_estimate(LogMean mean) {
  const double margin = mean.degrees > 0 ? critical_t(mean.degrees) * std::sqrt(mean.variance) : 0;
  return {std::exp(mean.value), std::exp(mean.value - margin), std::exp(mean.value + margin),
          mean.degrees > 0};
}

}  // namespace

double median(std::vector<double> values) {
  std::ranges::sort(values);
  return (values[values.size() / 2] + values[(values.size() - 1) / 2]) / 2;
}

// The finite series for whole degrees of freedom: Abramowitz and Stegun, 26.7.3 and 26.7.4.
double student_tail(double t, int degrees) {
  const double angle = std::atan(t / std::sqrt(degrees));
  const bool odd = degrees % 2 == 1;
  double term = odd ? std::cos(angle) : 1;
  double sum = 0;
  for (int power = odd ? 1 : 0; power <= degrees - 2; power += 2) {
    sum += term;
    term *= square(std::cos(angle)) * (power + 1) / (power + 2);
  }
  const double within =
      odd ? 2 / std::numbers::pi * (angle + std::sin(angle) * sum) : std::sin(angle) * sum;
  return std::clamp((1 - within) / 2, 0.0, 1.0);
}

Estimate geometric_mean(Sample sample) { return to_estimate(log_mean(sample)); }

Estimate ratio(Sample numerator, Sample denominator) {
  return to_estimate(difference(log_mean(numerator), log_mean(denominator)));
}

double p_larger(Sample larger, Sample smaller) {
  const LogMean gap = difference(log_mean(larger), log_mean(smaller));
  if (gap.degrees == 0) return 1;
  if (gap.variance == 0) return gap.value > 0 ? 0 : 1;
  return student_tail(gap.value / std::sqrt(gap.variance), gap.degrees);
}

std::vector<bool> holm(std::span<const double> p_values, double alpha) {
  std::vector<std::size_t> order(p_values.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](std::size_t test) { return p_values[test]; });
  std::vector<bool> significant(p_values.size());
  for (std::size_t left = order.size(); const std::size_t test : order) {
    if (p_values[test] > alpha / static_cast<double>(left--)) break;
    significant[test] = true;
  }
  return significant;
}

std::size_t count_outliers(Sample sample) {
  constexpr double kDeviations = 3.5 * 1.4826;  // Iglewicz and Hoaglin's modified z-score of 3.5.
  const double centre = median({sample.begin(), sample.end()});
  std::vector<double> distances;
  for (const double value : sample) distances.push_back(std::abs(std::log(value / centre)));
  const double far = std::max(kDeviations * median(distances), std::log(1.25));
  return std::ranges::count_if(distances, [&](double distance) { return distance > far; });
}

double quantile(std::span<const double> sorted, double share) {
  const auto rank =
      static_cast<std::size_t>(std::ceil(share * static_cast<double>(sorted.size()) - 1e-9));
  return sorted[std::clamp<std::size_t>(rank, 1, sorted.size()) - 1];
}

}  // namespace puzzlebench
