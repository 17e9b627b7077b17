#include "puzzlebench/bench/measure/analysis.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "puzzlebench/bench/terminal/figures.hpp"

namespace puzzlebench {
namespace {

double sum(const std::vector<double>& values) {
  return std::accumulate(values.begin(), values.end(), 0.0);
}

/// An efficiency, or any other share, that needs no explanation.
constexpr double kGood = 0.8;

constexpr const char* kTooFewInstances = "too few instances";

/// By its CPU time in its busiest round. A program that sleeps or waits shows its threads only by
/// its speedup.
bool uses_one_core(const Series& series, const Estimate& speedup) {
  constexpr double kClockError = 1.03;  // CPU time and wall-clock time come from different clocks.
  constexpr double kClearGain = 1.1;
  const auto on_one_core = [](const Repetition& one) {
    return one.timing.cpu_seconds <= kClockError * one.timing.seconds;
  };
  return std::ranges::all_of(series.repetitions, on_one_core) && speedup.low < kClearGain;
}

/// The share of its cores' time in which it was running.
double utilisation_of(const Series& series) {
  return cpu_seconds_of(series) / weighted_mean(times_of(series)) / series.key.threads;
}

/// The likeliest reason for a poor efficiency. docs/benchmarking.md lists them in this order.
std::string diagnose(const Scaling& scaling, const Series& series, const Machine& machine) {
  const int threads = series.key.threads;
  if (threads == 1) return "scheduling";
  if (machine.exceeds_quota(threads)) return "CPU quota";
  if (threads > machine.usable_cores) return "too few cores";
  if (scaling.uses_one_core) return "one core used";
  const bool across_instances = series.key.split() == "instances";
  if (across_instances && std::cmp_less(series.instances, threads)) return kTooFewInstances;
  if (scaling.share_of_machine.value_or(0) >= kGood)
    return machine.topology.needs_hyperthreads(threads) ? "hyperthreads" : kMachineLimit;

  // More instances would even out the load, so these two are a sample's fault.
  const bool small_sample = across_instances && series.batch_sample() > 0;
  if (scaling.ceiling.value_or(threads) < kGood * threads)
    return small_sample ? kTooFewInstances : "critical path";
  if (scaling.extra_work.value_or(0) > 1 / kGood - 1) return "search overhead";
  // A thread that has lost its core seems idle or slow, and keeps the others waiting.
  const std::optional<Estimate>& limit = scaling.machine_speedup;
  if (limit && (machine.loaded() || limit->value < kGood * threads)) return kMachineLimit;
  if (series.is_program()) return utilisation_of(series) < kGood ? "idle cores" : "more CPU time";
  if (!scaling.busy.empty() && sum(scaling.busy) < kGood * threads)
    return small_sample ? kTooFewInstances : "load imbalance";
  return "slower tasks";
}

/// `serial` is the same solver's row on one thread. Only formats 1 and 2 need it, and without it
/// they have no speedup.
std::optional<Scaling> scaling_of(const Series& series, const Row* serial, const Run& run,
                                  const Machine& machine) {
  const std::optional<Speedups> speedups = speedups_of(series);
  const bool has_serial_pass = speedups && !run.has_sliced_speedups();
  if (!has_serial_pass && serial == nullptr) return std::nullopt;
  Scaling scaling{.serial_throughput =
                      has_serial_pass ? speedups->serial_seconds.inverse() : serial->throughput};
  double serial_work = 0;
  if (speedups) {
    scaling.speedup = speedups->own;
    scaling.machine_speedup = speedups->machine;
    scaling.share_of_machine = speedups->share;
    serial_work = speedups->serial_work;
  } else {
    scaling.speedup = Estimator{.paired = false}.ratio(times_of(*serial->series), times_of(series));
    serial_work = work_per_instance(*serial->series);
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
  scaling.uses_one_core = series.is_program() && std::min(threads, machine.usable_cores) > 1 &&
                          uses_one_core(series, scaling.speedup);
  if (scaling.efficiency < kGood) scaling.limited_by = diagnose(scaling, series, machine);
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
/// instances. Only its speedup ties it to the baseline.
std::optional<Estimate> versus_baseline(const Row& serial, const Estimate& speedup) {
  const std::optional<Estimate>& versus = serial.versus_reference;
  if (!versus) return std::nullopt;
  const bool is_baseline = !versus->has_interval && versus->value == 1;
  return is_baseline ? speedup : product(*versus, speedup);
}

void add_scaling(Row& row, const Row* serial, const Run& run, const Machine& machine) {
  row.scaling = scaling_of(*row.series, serial, run, machine);
  if (!row.scaling || serial == nullptr || !run.paired()) return;
  row.versus_reference = versus_baseline(*serial, row.scaling->speedup);
  if (run.has_sliced_speedups()) row.throughput = product(serial->throughput, row.scaling->speedup);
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
  const auto found = std::ranges::find(serial, dataset.baseline,
                                       [](const Series* one) { return one->key.solver; });
  const Series* const baseline = found == serial.end() ? nullptr : *found;
  for (const Series* series : measured)
    section.rows.push_back(row_of(*series, baseline, Estimator{run.paired()}));
  for (Row& row : section.rows) {
    const Key& key = row.series->key;
    if (!key.serial())
      add_scaling(row, section.serial_row(key.solver), run, run.machine_of(dataset));
  }
  for (const Place& place : rank(serial, run))
    (place.lost_in_startup ? section.lost_in_startup : section.ranking).push_back(place);
  return section;
}

}  // namespace

bool is_inconclusive(const Estimate& ratio, const Run& run) {
  return run.precision > 0 && !ratio.excludes(1) && ratio.margin() > run.precision;
}

const Row* Section::serial_row(const std::string& solver) const {
  const auto found = std::ranges::find_if(rows, [&](const Row& row) {
    return row.series->key.serial() && row.series->key.solver == solver;
  });
  return found == rows.end() ? nullptr : &*found;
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
