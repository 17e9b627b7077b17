#include "puzzlebench/bench/measure/series_times.hpp"

#include <algorithm>
#include <numeric>

namespace puzzlebench {
namespace {

template <class Figure>
Blocks control_per_instance(const Series& series, Figure Controls::* figure) {
  return per_instance(series, [&](const Repetition& one) {
    return static_cast<double>(one.controls.value_or(Controls{}).*figure);
  });
}

double plain_mean(const Blocks& blocks) {
  const std::vector<double>& values = blocks.values;
  if (values.empty()) return 0;
  return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

Estimate hardware_limit_of(const Series& series, const Blocks& serial) {
  Blocks one_by_one;
  Blocks together;
  for (const Repetition& repetition : series.repetitions) {
    const std::optional<ControlReadings> readings =
        repetition.controls.value_or(Controls{}).readings;
    if (!readings) continue;
    one_by_one.values.push_back(series.key.threads * readings->alone_seconds);
    together.values.push_back(readings->together_seconds);
  }
  if (!together.values.empty()) return paired_ratio(one_by_one, together);
  // No round has the control's own readings, so the times that were derived from them must serve.
  return paired_ratio(serial, control_per_instance(series, &Controls::at_limit_seconds));
}

}  // namespace

Blocks per_instance(const Series& series, const std::function<double(const Repetition&)>& figure) {
  Blocks blocks{.strata = series.slice_plan.strata};
  for (const Repetition& repetition : series.repetitions) {
    blocks.values.push_back(figure(repetition) / static_cast<double>(series.instances));
    blocks.sizes.push_back(static_cast<double>(std::max<std::uint64_t>(repetition.sampled, 1)));
  }
  return blocks;
}

Blocks times_of(const Series& series) {
  return per_instance(series, [](const Repetition& one) { return one.timing.seconds; });
}

Blocks work_of(const Series& series) {
  return per_instance(series, [](const Repetition& one) { return static_cast<double>(one.work); });
}

double work_per_instance(const Series& series) { return weighted_mean(work_of(series)); }

double cpu_seconds_of(const Series& series) {
  return plain_mean(
      per_instance(series, [](const Repetition& one) { return one.timing.cpu_seconds; }));
}

double serial_cpu_seconds_of(const Series& series) {
  return plain_mean(control_per_instance(series, &Controls::serial_cpu_seconds));
}

double startup_of(const Series& series) {
  if (!series.is_program()) return 0;
  return plain_mean(per_instance(series, &Repetition::startup)) *
         static_cast<double>(series.instances) / static_cast<double>(series.launches);
}

std::optional<Speedups> speedups_of(const Series& series) {
  const auto controlled = [](const Repetition& one) { return one.controls.has_value(); };
  if (series.repetitions.empty() || !std::ranges::all_of(series.repetitions, controlled))
    return std::nullopt;
  const Blocks serial = control_per_instance(series, &Controls::serial_seconds);
  return Speedups{paired_ratio(serial, times_of(series)), hardware_limit_of(series, serial),
                  mean_of(serial).inverse(),
                  weighted_mean(control_per_instance(series, &Controls::serial_work))};
}

}  // namespace puzzlebench
