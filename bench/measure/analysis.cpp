#include "puzzlebench/bench/measure/analysis.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "puzzlebench/bench/terminal/figures.hpp"

namespace puzzlebench {
namespace {

double sum(const std::vector<double>& values) {
  return std::accumulate(values.begin(), values.end(), 0.0);
}

std::string diagnose(const Scaling& scaling, int threads, const Machine& machine) {
  constexpr double kGood = 0.8;
  if (scaling.efficiency >= kGood) return {};
  if (threads == 1) return "scheduling";
  if (threads > machine.usable_cores) return "too few cores";
  if (scaling.share_of_machine && scaling.share_of_machine->value >= kGood) return kMachineLimit;
  if (scaling.ceiling.value_or(threads) < kGood * threads) return "longest task";
  if (scaling.extra_work.value_or(0) > 1 / kGood - 1) return "extra work";
  // A thread that has lost its core seems idle or slow, and keeps the others waiting.
  const std::optional<Estimate>& offered = scaling.machine_speedup;
  if (offered && (machine.loaded() || offered->value < kGood * threads)) return kMachineLimit;
  if (!scaling.busy.empty() && sum(scaling.busy) < kGood * threads) return "idle workers";
  return "slower tasks";
}

Scaling scaling_of(const Series& series, const Series& serial, const Run& run,
                   const Machine& machine) {
  Scaling scaling;
  double serial_work = work_per_instance(serial);
  if (const std::optional<Speedups> speedups = speedups_of(series)) {
    scaling.speedup = speedups->own;
    scaling.machine_speedup = speedups->machine;
    scaling.share_of_machine = speedups->share;
    serial_work = speedups->serial_work;
  } else {
    scaling.speedup = Estimator{.paired = false}.ratio(times_of(serial), times_of(series));
  }
  const int threads = series.key.threads;
  scaling.efficiency = scaling.speedup.value / threads;
  scaling.inconclusive = is_inconclusive(scaling.speedup, run);
  if (threads > 1 && !series.key.weak()) {
    scaling.serial_fraction = karp_flatt(scaling.speedup.value, threads);
  }
  if (serial_work > 0) scaling.extra_work = work_per_instance(series) / serial_work - 1;
  if (const auto& profile = series.profile;
      profile && profile->elapsed > 0 && profile->critical_path > 0) {
    for (const double busy : profile->busy) scaling.busy.push_back(busy / profile->elapsed);
    scaling.ceiling = sum(profile->busy) / profile->critical_path;
  }
  scaling.limited_by = diagnose(scaling, threads, machine);
  return scaling;
}

Row row_of(const Series& series, const Series* baseline, const Estimator& estimator) {
  Row row{&series, estimator.mean(times_of(series)).inverse()};
  if (baseline == nullptr || (estimator.paired && !series.key.serial())) return row;
  row.versus_reference = baseline == &series
                             ? Estimate{1, 1, 1}
                             : estimator.ratio(times_of(*baseline), times_of(series));
  return row;
}

/// A parallel series was timed at other moments than the serial ones, and perhaps on other
/// instances. Only its speedup ties it to them.
void carry_over(const Row& serial, const Estimate& speedup, Row& parallel) {
  parallel.throughput = product(serial.throughput, speedup);
  if (const auto& versus = serial.versus_reference) {
    const bool is_baseline = !versus->has_interval && versus->value == 1;
    parallel.versus_reference = is_baseline ? speedup : product(*versus, speedup);
  }
}

Section analyse(const Run& run, const DatasetInfo& dataset) {
  Section section{&dataset};
  std::vector<const Series*> measured;
  std::vector<const Series*> serial;
  for (const Series& series : run.series) {
    if (series.key.puzzle != dataset.puzzle || series.key.dataset != dataset.name) continue;
    if (series.failure) section.failures.push_back(&series);
    if (series.measured()) measured.push_back(&series);
    if (series.measured() && series.key.serial()) serial.push_back(&series);
  }
  const auto serial_of = [&](const std::string& solver) {
    const auto found =
        std::ranges::find(serial, solver, [](const Series* one) { return one->key.solver; });
    return found == serial.end() ? nullptr : *found;
  };
  const Estimator estimator{run.paired()};
  const Series* const baseline = serial_of(dataset.baseline);
  for (const Series* series : measured) {
    Row& row = section.rows.emplace_back(row_of(*series, baseline, estimator));
    const Series* const alone = serial_of(series->key.solver);
    if (alone == nullptr || series->key.serial()) continue;
    const Scaling scaling = scaling_of(*series, *alone, run, run.machine_of(dataset));
    row.scaling = scaling;
    if (run.paired()) carry_over(row_of(*alone, baseline, estimator), scaling.speedup, row);
  }
  section.ranking = rank(serial, run);
  return section;
}

}  // namespace

bool is_inconclusive(const Estimate& ratio, const Run& run) {
  return run.precision > 0 && !ratio.excludes(1) && ratio.margin() > run.precision;
}

std::string Section::title() const {
  const std::string size = counted(dataset->instances, "instance");
  const std::string name = dataset->sample_of.empty() ? dataset->name : dataset->sample_of;
  return fmt::format("{}{}, {}{}", name.starts_with(dataset->puzzle) ? "" : dataset->puzzle + ": ",
                     name, dataset->sample_of.empty() ? "" : "first ", size);
}

std::vector<double> seconds_per_instance(const Series& series) { return times_of(series).values; }

std::vector<Section> analyse(const Run& run) {
  std::vector<Section> sections;
  const auto add = [&](const DatasetInfo& dataset) {
    Section section = analyse(run, dataset);
    if (!section.rows.empty() || !section.failures.empty()) sections.push_back(std::move(section));
  };
  for (const DatasetInfo& dataset : run.datasets) add(dataset);
  // A sample follows the data set that it is taken from.
  const auto place = [&](const Section& section) {
    const DatasetInfo* const whole =
        run.dataset(section.dataset->puzzle, section.dataset->sample_of);
    return whole != nullptr ? whole : section.dataset;
  };
  std::ranges::stable_sort(sections, {}, place);
  return sections;
}

}  // namespace puzzlebench
