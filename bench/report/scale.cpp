#include "puzzlebench/bench/report/scale.hpp"

#include <algorithm>
#include <cmath>

namespace puzzlebench::reporting {
namespace {

/// "10.0k" as "10k", and "1.50x" as "1.5x".
std::string without_zeros(std::string text) {
  const std::size_t point = text.find('.');
  if (point == std::string::npos) return text;
  const std::size_t end = std::min(text.find_first_not_of("0123456789", point + 1), text.size());
  const std::size_t last = text.find_last_not_of('0', end - 1);
  const std::size_t kept = last == point ? point : last + 1;
  return text.erase(kept, end - kept);
}

/// At most seven multiples of a round step, which enclose the range.
std::vector<double> even_steps(double least, double greatest) {
  const double range = std::max(greatest - least, greatest / 20);
  double step = std::pow(10.0, std::floor(std::log10(range / 5)));
  for (const double factor : {2.0, 2.5, 2.0}) step *= range > 5 * step ? factor : 1;
  std::vector<double> steps{std::floor(least / step) * step};
  while (steps.back() < greatest - step / 1000) steps.push_back(steps.back() + step);
  return steps;
}

/// Powers of ten that enclose the range, with 2 and 5 between them if they are few.
std::vector<double> growing_steps(double least, double greatest) {
  if (greatest < 3 * least) return even_steps(least, greatest);
  const auto first = static_cast<int>(std::floor(std::log10(least)));
  const auto last = static_cast<int>(std::ceil(std::log10(greatest)));
  const std::vector<double> factors =
      greatest < 50 * least ? std::vector{1.0, 2.0, 5.0} : std::vector{1.0};
  std::vector<double> steps;
  for (int power = first; power <= last; ++power) {
    for (const double factor : factors) {
      const double step = factor * std::pow(10.0, power);
      if (step <= least) steps.clear();
      if (steps.empty() || steps.back() < greatest) steps.push_back(step);
    }
  }
  return steps;
}

}  // namespace

Scale::Scale(const Axis& axis, std::vector<double> values, double from, double to)
    : logarithmic_(axis.logarithmic), ticks_(axis.ticks), from_(from), to_(to) {
  for (const Tick& tick : ticks_) values.push_back(tick.value);
  std::erase_if(values, [&](double value) { return !axis.holds(value); });
  if (values.empty()) values.push_back(1);
  least_ = std::ranges::min(values);
  greatest_ = std::max(std::ranges::max(values), 1e-30);
  if (!ticks_.empty()) return;
  const std::vector<double> steps =
      logarithmic_ ? growing_steps(least_, greatest_) : even_steps(0, greatest_);
  for (const double step : steps) ticks_.push_back({step, without_zeros(axis.format(step))});
  least_ = steps.front();
  greatest_ = steps.back();
}

double Scale::operator()(double value) const {
  if (greatest_ <= least_) return (from_ + to_) / 2;
  const double within = std::isnan(value) ? least_ : std::clamp(value, least_, greatest_);
  const double share = logarithmic_ ? std::log(within / least_) / std::log(greatest_ / least_)
                                    : (within - least_) / (greatest_ - least_);
  return std::lerp(from_, to_, share);
}

}  // namespace puzzlebench::reporting
