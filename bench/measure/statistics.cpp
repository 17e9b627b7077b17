#include "puzzlebench/bench/measure/statistics.hpp"

#include <algorithm>
#include <boost/math/distributions/students_t.hpp>
#include <cmath>
#include <limits>
#include <numeric>

namespace puzzlebench {
namespace {

/// An estimate on the scale of logarithms.
struct LogMean {
  double value = 0;
  double variance = 0;  // Of the estimate, not of one measurement.
  double degrees = 0;
};

double square(double value) { return value * value; }

LogMean log_mean(Sample sample) {
  const auto size = static_cast<double>(sample.size());
  LogMean mean{.degrees = size - 1};
  // Measured from the first value, so that equal values have no variance at all.
  double offset = 0;
  for (const double value : sample) offset += std::log(value / sample[0]) / size;
  for (const double value : sample) mean.variance += square(std::log(value / sample[0]) - offset);
  mean.value = std::log(sample[0]) + offset;
  mean.variance /= size * std::max(mean.degrees, 1.0);
  return mean;
}

/// With Welch's degrees of freedom.
LogMean add_logs(LogMean a, LogMean b) {
  LogMean result{a.value + b.value, a.variance + b.variance, std::min(a.degrees, b.degrees)};
  if (result.degrees > 0 && result.variance > 0) {
    const double spread = square(a.variance / result.variance) / a.degrees +
                          square(b.variance / result.variance) / b.degrees;
    result.degrees = 1 / spread;
  }
  return result;
}

LogMean difference(LogMean a, LogMean b) { return add_logs(a, {-b.value, b.variance, b.degrees}); }

LogMean log_of(const Estimate& estimate) {
  return {std::log(estimate.value), square(estimate.error), estimate.degrees};
}

Estimate to_estimate(LogMean mean) {
  return with_interval(std::exp(mean.value), std::sqrt(mean.variance), mean.degrees);
}

}  // namespace

double median(std::vector<double> values) {
  std::ranges::sort(values);
  return (values[values.size() / 2] + values[(values.size() - 1) / 2]) / 2;
}

double student_tail(double t, double degrees) {
  return boost::math::cdf(boost::math::complement(boost::math::students_t(degrees), t));
}

Estimate with_interval(double value, double relative_error, double degrees) {
  if (degrees <= 0) return {value, value, value};
  constexpr double kWidest = 50;  // Keeps both ends finite and above 0.
  constexpr double kUpperEndOf95 = 0.975;
  const double t = boost::math::quantile(boost::math::students_t(degrees), kUpperEndOf95);
  const double factor = std::exp(std::min(t * relative_error, kWidest));
  return {value, value / factor, value * factor, true, relative_error, degrees};
}

double Estimate::margin() const {
  return has_interval ? std::sqrt(high / low) - 1 : std::numeric_limits<double>::infinity();
}

Estimate product(const Estimate& first, const Estimate& second) {
  return to_estimate(add_logs(log_of(first), log_of(second)));
}

Estimate geometric_mean(Sample sample) { return to_estimate(log_mean(sample)); }

Estimate geometric_mean(std::span<const Estimate> estimates) {
  LogMean sum = log_of(estimates.front());
  for (const Estimate& estimate : estimates.subspan(1)) sum = add_logs(sum, log_of(estimate));
  const auto count = static_cast<double>(estimates.size());
  return to_estimate({sum.value / count, sum.variance / square(count), sum.degrees});
}

Estimate ratio(Sample numerator, Sample denominator) {
  return to_estimate(difference(log_mean(numerator), log_mean(denominator)));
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
  constexpr double kLeastFactor = 1.25;         // A smaller deviation is ordinary noise.
  const double centre = median({sample.begin(), sample.end()});
  std::vector<double> distances;
  for (const double value : sample) distances.push_back(std::abs(std::log(value / centre)));
  const double far = std::max(kDeviations * median(distances), std::log(kLeastFactor));
  return std::ranges::count_if(distances, [&](double distance) { return distance > far; });
}

double quantile(std::span<const double> sorted, double fraction) {
  constexpr double kRoundingError = 1e-9;
  const auto rank = static_cast<std::size_t>(
      std::ceil(fraction * static_cast<double>(sorted.size()) - kRoundingError));
  return sorted[std::clamp<std::size_t>(rank, 1, sorted.size()) - 1];
}

}  // namespace puzzlebench
