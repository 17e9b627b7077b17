#pragma once

#include <limits>
#include <span>
#include <vector>

// Noise in timings multiplies, so everything here works on their logarithms: means are geometric,
// and intervals come from Student's t, with Welch's correction where two samples meet.

namespace puzzlebench {

/// Positive values, and at least one.
using Sample = std::span<const double>;

/// A value and its 95% confidence interval. Single measurements have none.
struct Estimate {
  double value = 0;
  double low = 0;
  double high = 0;
  bool has_interval = false;
  double error = 0;    ///< The standard error of its logarithm.
  double degrees = 0;  ///< The degrees of freedom of that error.

  [[nodiscard]] bool excludes(double point) const {
    return has_interval && (point < low || point > high);
  }
  [[nodiscard]] Estimate inverse() const {
    return {1 / value, 1 / high, 1 / low, has_interval, error, degrees};
  }

  /// Half the width of the interval: 0.01 is 1%. Infinite if there is none.
  [[nodiscard]] double margin() const;
};

/// `relative_error` is the standard error of the value's logarithm. No degrees give no interval.
[[nodiscard]] Estimate with_interval(double value, double relative_error, double degrees);

/// A figure that has no error, unlike one whose error is not known.
[[nodiscard]] inline Estimate exactly(double value) {
  return {value, value, value, true, 0, std::numeric_limits<int>::max()};
}

/// The product of two estimates whose errors are independent.
[[nodiscard]] Estimate product(const Estimate& first, const Estimate& second);

[[nodiscard]] Estimate geometric_mean(Sample sample);

/// The geometric mean of one or more estimates whose errors are independent.
[[nodiscard]] Estimate geometric_mean(std::span<const Estimate> estimates);

/// The ratio of two geometric means.
[[nodiscard]] Estimate ratio(Sample numerator, Sample denominator);

/// Which of these tests are significant, by Holm's method: the chance of even one false alarm
/// among them all is at most `alpha`.
[[nodiscard]] std::vector<bool> holm(std::span<const double> p_values, double alpha);

/// The values that lie far from the others, by the median absolute deviation, and more than a
/// quarter from the median.
[[nodiscard]] std::size_t count_outliers(Sample sample);

[[nodiscard]] double median(std::vector<double> values);

/// The least of the sorted values that has at least this fraction of them at or below it.
[[nodiscard]] double quantile(std::span<const double> sorted, double fraction);

/// The chance that Student's t is above `t`.
[[nodiscard]] double student_tail(double t, double degrees);

/// The Karp-Flatt metric: the fraction of the work that would have to be serial to explain
/// this speedup on two or more threads by Amdahl's law.
[[nodiscard]] constexpr double karp_flatt(double speedup, int threads) {
  return (1 / speedup - 1.0 / threads) / (1 - 1.0 / threads);
}

}  // namespace puzzlebench
