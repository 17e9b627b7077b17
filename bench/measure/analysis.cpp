#include "puzzlebench/bench/measure/analysis.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "puzzlebench/bench/measure/batch_size.hpp"
#include "puzzlebench/bench/measure/old_formats.hpp"

namespace puzzlebench {
namespace {

/// An efficiency, or a like fraction, of at least this needs no explanation.
constexpr double kGoodEfficiency = 0.8;

double total_busy(const std::vector<double>& workers) {
  return std::accumulate(workers.begin(), workers.end(), 0.0);
}

/// CPU time decides, except that a program that sleeps or waits shows its threads only by a
/// speedup.
bool uses_one_core(const Series& series, const Estimate& speedup) {
  constexpr double kClockError = 1.03;  // CPU time and wall-clock time come from different clocks.
  constexpr double kClearGain = 1.1;    // Drift alone does not give a speedup this large.
  const auto on_one_core = [](const Repetition& one) {
    return one.timing.cpu_seconds <= kClockError * one.timing.seconds;
  };
  return std::ranges::all_of(series.repetitions, on_one_core) && speedup.low < kClearGain;
}

/// The likeliest reason for a poor efficiency. docs/benchmarking.md lists them in this order.
std::string bottleneck_of(const Scaling& scaling, const Series& series, const Machine& machine) {
  constexpr const char* kTooFewInstances = "too few instances";
  const int threads = series.key.threads;
  const double good_speedup = kGoodEfficiency * threads;
  if (threads == 1) return "scheduling";
  if (machine.exceeds_quota(threads)) return "CPU quota";
  if (threads > machine.usable_cores) return "too few cores";
  if (scaling.uses_one_core) return "one core used";
  const bool across_instances = series.key.scheduling.schedule == Schedule::instances;
  if (across_instances && std::cmp_less(series.instances, threads)) return kTooFewInstances;
  if (scaling.fraction_of_limit.value_or(0) >= kGoodEfficiency)
    return machine.topology.needs_hyperthreads(threads) ? "hyperthreads" : kHardwareLimit;

  // More instances would even out the load, so a sample takes the blame for idle workers.
  const bool sampled = across_instances && series.batch_sample() > 0;
  if (scaling.parallelism.value_or(threads) < good_speedup)
    return sampled ? kTooFewInstances : "critical path";
  if (scaling.search_overhead.value_or(0) > 1 / kGoodEfficiency - 1) return "search overhead";
  // A thread that has lost its core seems idle or slow, and keeps the others waiting.
  const std::optional<Estimate>& limit = scaling.hardware_limit;
  if (limit && machine.loaded()) return kMachineBusy;
  if (limit && limit->value < good_speedup) return kHardwareLimit;
  if (series.is_program()) {
    const double busy_cores = cpu_seconds_of(series) / weighted_mean(times_of(series));
    return busy_cores < good_speedup ? "idle cores" : "more CPU time";
  }
  if (!scaling.busy.empty() && total_busy(scaling.busy) < good_speedup)
    return sampled ? kTooFewInstances : "load imbalance";
  return "slower tasks";
}

Scaling scaling_from(const Speedups& speedups, const Series& series, const Machine& machine) {
  const int threads = series.key.threads;
  const double speedup = speedups.speedup.value;
  Scaling scaling{speedups.speedup, speedups.serial_throughput, speedups.hardware_limit};
  if (speedups.hardware_limit) scaling.fraction_of_limit = speedup / speedups.hardware_limit->value;
  scaling.efficiency = speedup / threads;
  if (threads > 1 && !series.key.scheduling.weak)
    scaling.serial_fraction = karp_flatt(speedup, threads);
  if (speedups.serial_work > 0)
    scaling.search_overhead = work_per_instance(series) / speedups.serial_work - 1;
  if (const auto& profile = series.profile;
      profile && profile->elapsed > 0 && profile->critical_path > 0) {
    for (const double busy : profile->busy) scaling.busy.push_back(busy / profile->elapsed);
    scaling.parallelism = total_busy(profile->busy) / profile->critical_path;
  }
  scaling.uses_one_core = series.is_program() && std::min(threads, machine.usable_cores) > 1 &&
                          uses_one_core(series, scaling.speedup);
  scaling.small_sample =
      series.batch_sample() > 0 && series.batch_sample() < kInstancesPerThread * threads;
  if (scaling.efficiency < kGoodEfficiency)
    scaling.limited_by = bottleneck_of(scaling, series, machine);
  return scaling;
}

void add_scaling(SeriesFigures& row, const DatasetFigures& figures, const Run& run) {
  const SeriesFigures* const serial = figures.serial_row(row.key().solver);
  const std::optional<Speedups> speedups = speedups_in(run, *row.series, serial);
  if (!speedups) return;
  row.scaling = scaling_from(*speedups, *row.series, run.machine_of(*figures.dataset));

  // A parallel series was timed at other moments than the serial ones, and perhaps on other
  // instances. Only its speedup ties it to the baseline.
  if (serial == nullptr || !serial->versus_baseline) return;
  row.versus_baseline = row.key().solver == figures.dataset->baseline
                            ? speedups->speedup
                            : product(*serial->versus_baseline, speedups->speedup);
}

const Recording* recording_for(const Key& key, const DatasetFigures& figures) {
  for (const SeriesFigures& row : figures.rows) {
    const std::optional<Recording>& recording = row.series->recording;
    if (recording && row.key().solver == key.solver && row.key().scheduling == key.scheduling)
      return &*recording;
  }
  return nullptr;
}

/// Sorts the data set's series into rows and failures.
DatasetFigures series_on(const DatasetInfo& dataset, const Run& run) {
  DatasetFigures figures{&dataset};
  for (const Series& series : run.series) {
    if (series.key.puzzle != dataset.puzzle || series.key.dataset != dataset.name) continue;
    if (series.failure) figures.failures.push_back(&series);
    if (!series.measured()) continue;
    figures.rows.push_back({&series, mean_in(run, times_of(series)).inverse()});
    if (!series.cases.empty()) figures.timed_alone.push_back(&series);
  }
  for (const Series* series : figures.failures) {
    if (run.every_instance && !series->wrong() && !series->cases.empty())
      figures.timed_alone.push_back(series);
  }
  return figures;
}

DatasetFigures analyse(const Run& run, const DatasetInfo& dataset) {
  DatasetFigures figures = series_on(dataset, run);
  const SeriesFigures* const baseline = figures.serial_row(dataset.baseline);
  std::vector<const Series*> serial;
  for (SeriesFigures& row : figures.rows) {
    if (!row.key().serial()) continue;
    serial.push_back(row.series);
    if (baseline == nullptr) continue;
    row.versus_baseline = &row == baseline
                              ? Estimate{1, 1, 1}
                              : ratio_in(run, times_of(*baseline->series), times_of(*row.series));
  }
  for (SeriesFigures& row : figures.rows) {
    row.recording = recording_for(row.key(), figures);
    if (!row.key().serial()) add_scaling(row, figures, run);
  }
  for (const RankedSolver& solver : rank(serial, run))
    (solver.lost_in_startup ? figures.lost_in_startup : figures.ranking).push_back(solver);
  return figures;
}

}  // namespace

const SeriesFigures* DatasetFigures::serial_row(const std::string& solver) const {
  const auto found = std::ranges::find_if(rows, [&](const SeriesFigures& row) {
    return row.key().serial() && row.key().solver == solver;
  });
  return found == rows.end() ? nullptr : &*found;
}

const RankedSolver* DatasetFigures::ranked(const std::string& solver) const {
  const auto found = std::ranges::find(ranking, solver, &RankedSolver::name);
  return found == ranking.end() ? nullptr : &*found;
}

std::vector<DatasetFigures> analyse(const Run& run) {
  std::vector<DatasetFigures> all;
  for (const DatasetInfo& dataset : run.datasets) {
    DatasetFigures figures = analyse(run, dataset);
    if (!figures.rows.empty() || !figures.failures.empty()) all.push_back(std::move(figures));
  }
  amend_for_old_formats(all, run);
  return all;
}

}  // namespace puzzlebench
