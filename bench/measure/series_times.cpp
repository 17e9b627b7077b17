#include "puzzlebench/bench/measure/series_times.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace puzzlebench {
namespace {

/// A figure of each repetition, for one instance.
Blocks blocks_of(const Series& series, const auto& figure) {
  Blocks blocks{.parts = series.cut.parts};
  for (const Repetition& repetition : series.repetitions) {
    blocks.values.push_back(static_cast<double>(figure(repetition)) /
                            static_cast<double>(series.instances));
    blocks.sizes.push_back(static_cast<double>(std::max<std::uint64_t>(repetition.sampled, 1)));
  }
  return blocks;
}

template <class Figure>
Blocks control_of(const Series& series, Figure Controls::* figure) {
  return blocks_of(
      series, [&](const Repetition& one) { return one.controls.value_or(Controls{}).*figure; });
}

double plain_mean(const Blocks& blocks) {
  const std::vector<double>& values = blocks.values;
  if (values.empty()) return 0;
  return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

/// From the rounds that have the control's own readings, which format 2 lacks.
std::optional<Estimate> hardware_limit(const Series& series) {
  Blocks one_by_one;
  Blocks together;
  for (const Repetition& repetition : series.repetitions) {
    const std::optional<ControlReadings> readings =
        repetition.controls.value_or(Controls{}).readings;
    if (!readings) continue;
    one_by_one.values.push_back(series.key.threads * readings->alone_seconds);
    together.values.push_back(readings->together_seconds);
  }
  if (together.values.empty()) return std::nullopt;
  return paired_ratio(one_by_one, together);
}

}  // namespace

Blocks times_of(const Series& series) {
  return blocks_of(series, [](const Repetition& one) { return one.timing.seconds; });
}

Estimate Estimator::mean(const Blocks& times) const {
  return paired ? mean_of(times) : geometric_mean(times.values);
}

Estimate Estimator::ratio(const Blocks& numerator, const Blocks& denominator) const {
  if (paired) return paired_ratio(numerator, denominator);
  // Format 1's figures have always had their degrees of freedom rounded down.
  const Estimate welch = puzzlebench::ratio(numerator.values, denominator.values);
  return with_interval(welch.value, welch.error, std::floor(welch.degrees + 1e-9));
}

std::optional<Blocks> times_without_startup(const Series& series, const Estimator& estimator) {
  const Blocks startups = blocks_of(series, [](const Repetition& one) { return one.startup; });
  Blocks net =
      blocks_of(series, [](const Repetition& one) { return one.timing.seconds - one.startup; });
  const double least = estimator.paired ? weighted_mean(net) : std::ranges::min(net.values);
  if (least <= 0) return std::nullopt;
  if (std::ranges::min(startups.values) <= 0) return net;
  const Estimate over_startup = estimator.ratio(times_of(series), startups);
  if (over_startup.has_interval && !over_startup.excludes(1)) return std::nullopt;
  return net;
}

double cpu_seconds_of(const Series& series) {
  return plain_mean(
      blocks_of(series, [](const Repetition& one) { return one.timing.cpu_seconds; }));
}

double serial_cpu_seconds_of(const Series& series) {
  return plain_mean(control_of(series, &Controls::serial_cpu_seconds));
}

double startup_of(const Series& series) {
  if (!series.is_program()) return 0;
  return plain_mean(blocks_of(series, [](const Repetition& one) { return one.startup; })) *
         static_cast<double>(series.instances) / static_cast<double>(series.launches);
}

std::optional<Speedups> speedups_of(const Series& series) {
  const auto controlled = [](const Repetition& one) { return one.controls.has_value(); };
  if (series.repetitions.empty() || !std::ranges::all_of(series.repetitions, controlled)) {
    return std::nullopt;
  }
  const Blocks serial = control_of(series, &Controls::serial_seconds);
  const Estimate own = paired_ratio(serial, times_of(series));
  const std::optional<Estimate> measured = hardware_limit(series);
  const Estimate limit =
      measured ? *measured : paired_ratio(serial, control_of(series, &Controls::machine_seconds));
  return Speedups{own, limit, own.value / limit.value, mean_of(serial),
                  weighted_mean(control_of(series, &Controls::serial_work))};
}

Blocks work_of(const Series& series) {
  return blocks_of(series, [](const Repetition& one) { return one.work; });
}

double work_per_instance(const Series& series) { return weighted_mean(work_of(series)); }

}  // namespace puzzlebench
