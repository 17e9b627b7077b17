#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "puzzlebench/bench/measure/analysis.hpp"
#include "puzzlebench/bench/terminal/figures.hpp"

namespace puzzlebench {
namespace {

using Warnings = std::vector<std::string>;

void add_once(Warnings& warnings, std::string warning) {
  if (std::ranges::count(warnings, warning) == 0) warnings.push_back(std::move(warning));
}

void doubt_machine(const Machine& machine, int threads, Warnings& warnings) {
  if (!machine.optimised) {
    add_once(warnings, "This is a debug build, so its times say little about a release build.");
  }
  if (machine.exceeds_quota(threads)) {
    add_once(
        warnings,
        fmt::format("More threads ({}) than the CPU quota allows ({:g} cores): they are throttled.",
                    threads, machine.cpu_quota.value_or(0)));
  } else if (threads > machine.usable_cores) {
    add_once(warnings, fmt::format("More threads ({}) than usable cores ({}): they take turns.",
                                   threads, machine.usable_cores));
  }
  if (machine.loaded()) {
    add_once(warnings,
             fmt::format("The machine was loaded: other processes took {} of its usable cores.",
                         percent(machine.other_load)));
  }
  if (machine.frequency_scaling) {
    add_once(warnings,
             "CPU frequency scaling is on, so throughput varies; use the governor 'performance'.");
  }
}

void doubt_repetitions(const Run& run, Warnings& warnings) {
  std::size_t few = 0;
  std::vector<const Series*> noisy;
  for (const Series& series : run.series) {
    if (!series.measured()) continue;
    if (series.repetitions.size() < kEnoughRepetitions) ++few;
    // Pairs cancel a slow spell, and the parts of a data set differ by nature.
    if (!run.paired() && count_outliers(seconds_per_instance(series)) > 0) noisy.push_back(&series);
  }
  if (few > 0) {
    warnings.push_back(fmt::format("Too few repetitions to judge the noise in {}; use {} or more.",
                                   counted(few, "configuration"), kEnoughRepetitions));
  }
  if (!noisy.empty()) {
    warnings.push_back(fmt::format("Outliers widen the intervals of {}, such as {}.",
                                   counted(noisy.size(), "configuration"),
                                   noisy.front()->key.name()));
  }
}

/// The ratios that the run set out to measure, as its summary shows them.
struct Ratios {
  std::vector<Estimate> all;
  std::vector<Estimate> inconclusive;  // Those on which a rank hangs.

  void add_rows(const Section& section) {
    for (const Row& row : section.rows) {
      const std::optional<Estimate> ratio =
          row.scaling ? row.scaling->speedup : row.versus_reference;
      if (ratio && ratio->has_interval) all.push_back(*ratio);
    }
  }

  void add_places(const Section& section, const Run& run) {
    for (const Place& place : section.ranking) {
      if (!place.gap.has_interval) continue;
      all.push_back(place.versus_best);
      if (place.inconclusive && !run.compares_tests()) inconclusive.push_back(place.gap);
    }
  }
};

Ratios ratios_of(const std::vector<Section>& sections, const Run& run) {
  Ratios ratios;
  for (const Section& section : sections)
    run.ranks ? ratios.add_places(section, run) : ratios.add_rows(section);
  return ratios;
}

/// The flag that would narrow half of these intervals by their factors. An interval narrows with
/// the square root of the time. Nothing, if hardly anyone would wait that long.
std::string remedy_for(const std::vector<double>& factors, const Run& run) {
  constexpr double kLongestAdvised = 3600;
  constexpr double kMostRepetitionsAdvised = 1000;
  constexpr double kLeastGrowth = 2;
  const double growth = std::max(std::pow(median(factors), 2), kLeastGrowth);
  const double repetitions = growth * run.repetitions;
  if ((growth > kLeastGrowth && growth * run.spent > kLongestAdvised) ||
      repetitions > kMostRepetitionsAdvised)
    return "On this machine and data set, no run of a practical length would change that.";
  return fmt::format("Try --{} {:.0f}.", run.repetitions > 0 ? "repetitions" : "seconds",
                     std::ceil(run.repetitions > 0 ? repetitions : growth * run.spent));
}

/// An interval of many repetitions is two standard errors wide each way.
double width_over(const Estimate& ratio, double margin) { return 2 * ratio.error / margin; }

void doubt_precision(const Run& run, const Ratios& ratios, Warnings& warnings) {
  std::vector<double> factors;
  factors.reserve(ratios.all.size());
  // A tie is settled once its interval is narrow enough, or no longer reaches 1.
  for (const Estimate& gap : ratios.inconclusive)
    factors.push_back(width_over(gap, std::max(run.precision, std::abs(std::log(gap.value)))));
  if (!factors.empty()) {
    warnings.push_back(fmt::format("Noise may hide a difference in {}. {}",
                                   counted(factors.size(), "shared rank"),
                                   remedy_for(factors, run)));
    return;
  }
  for (const Estimate& ratio : ratios.all) {
    if (ratio.margin() > run.precision) factors.push_back(width_over(ratio, run.precision));
  }
  if (factors.empty() || !run.precision_requested) return;
  warnings.push_back(fmt::format("{} of {} missed ±{:g}%. {}", factors.size(),
                                 counted(ratios.all.size(), "ratio"), 100 * run.precision,
                                 remedy_for(factors, run)));
}

void doubt_ranking(const Section& section, Warnings& warnings) {
  if (section.dataset->confirmed == 0 && !section.rows.empty()) {
    warnings.push_back("No second solver confirmed an answer on " + section.dataset->name + '.');
  }
}

void doubt_baseline(const Section& section, Warnings& warnings) {
  const DatasetInfo& dataset = *section.dataset;
  if (section.serial_row(dataset.baseline) != nullptr) return;
  add_once(
      warnings,
      fmt::format("The baseline {} lacks a time on some data set, which therefore has no ratios.",
                  dataset.baseline));
}

}  // namespace

std::vector<std::string> warnings_for(const Run& run) {
  Warnings warnings;
  if (!run.complete) warnings.emplace_back("The run is unfinished; --resume completes it.");
  int threads = 0;
  for (const Series& series : run.series) {
    if (series.measured()) threads = std::max(threads, series.key.threads);
  }
  if (run.shards.empty()) doubt_machine(run.machine, threads, warnings);
  for (const ShardInfo& shard : run.shards) doubt_machine(shard.machine, threads, warnings);
  doubt_repetitions(run, warnings);
  if (!run.paired()) return warnings;
  const auto is_parallel = [](const Series& series) { return !series.key.serial(); };
  if (run.has_sliced_speedups() && std::ranges::any_of(run.series, is_parallel)) {
    warnings.emplace_back(
        "Its speedups and parallel throughputs were estimated from slices of the data sets, as in "
        "every run of format 2. A new run measures them on whole batches.");
  }

  const std::vector<Section> sections = analyse(run);
  if (run.complete && run.precision > 0) doubt_precision(run, ratios_of(sections, run), warnings);
  for (const Section& section : sections) {
    if (run.ranks) doubt_ranking(section, warnings);
    if (run.baseline_requested && run.complete) doubt_baseline(section, warnings);
  }
  return warnings;
}

}  // namespace puzzlebench
