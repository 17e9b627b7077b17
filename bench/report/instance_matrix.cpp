#include "puzzlebench/bench/report/instance_matrix.hpp"

#include <algorithm>
#include <map>

#include "puzzlebench/core/support/clock.hpp"

namespace puzzlebench::reporting {
namespace {

std::vector<const Series*> series_with_cases(const Section& section) {
  std::vector<const Series*> all;
  all.reserve(section.ranking.size());
  for (const Place& place : section.ranking) all.push_back(place.series);
  std::ranges::remove_copy_if(section.failures, std::back_inserter(all), &Series::wrong);
  std::erase_if(all, [](const Series* series) { return series->cases.empty(); });
  return all;
}

void add_instances(const Section& section, InstanceMatrix& matrix) {
  const DatasetInfo& dataset = *section.dataset;
  std::map<std::uint64_t, TimedInstance> by_number;
  for (const Series* series : series_with_cases(section)) {
    const std::size_t solver = enlist(matrix.solvers, series->key.solver);
    for (const Case& one : series->cases) {
      std::vector<double>& seconds = by_number[one.number].seconds;
      seconds.resize(matrix.solvers.size(), kUnlimited.count());
      seconds[solver] = one.seconds.value_or(kUnlimited.count());
    }
  }
  for (auto& [number, instance] : by_number) {
    instance.dataset = &dataset;
    instance.number = number;
    const auto described = dataset.features.find(number);
    if (described != dataset.features.end() && dataset.feature_names == matrix.feature_names)
      instance.features = described->second;
    matrix.instances.push_back(std::move(instance));
  }
}

}  // namespace

double TimedInstance::least_seconds() const { return std::ranges::min(seconds); }

InstanceMatrix instance_matrix(const Run& run, std::span<const Section> sections) {
  InstanceMatrix matrix;
  if (!run.every_instance || !run.complete) return matrix;
  for (const Section& section : sections) {
    for (const Series* series : series_with_cases(section))
      enlist(matrix.solvers, series->key.solver);
    if (matrix.feature_names.empty()) matrix.feature_names = section.dataset->feature_names;
  }
  for (const Section& section : sections) add_instances(section, matrix);
  return matrix;
}

}  // namespace puzzlebench::reporting
