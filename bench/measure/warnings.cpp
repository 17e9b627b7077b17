#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "puzzlebench/bench/measure/analysis.hpp"
#include "puzzlebench/bench/measure/old_formats.hpp"
#include "puzzlebench/bench/terminal/figures.hpp"

namespace puzzlebench {
namespace {

/// Keeps each warning once, however many shards or data sets give it.
struct Warnings {
  std::vector<std::string> texts;

  void add_if(bool applies, const std::string& text) {
    if (applies && std::ranges::count(texts, text) == 0) texts.push_back(text);
  }
};

void warn_of_machine(const Machine& machine, int threads, Warnings& warnings) {
  warnings.add_if(!machine.optimised,
                  "This is a debug build, so its times say little about a release build.");
  warnings.add_if(
      machine.exceeds_quota(threads),
      fmt::format("More threads ({}) than the CPU quota allows ({:g} cores): they are throttled.",
                  threads, machine.cpu_quota.value_or(0)));
  warnings.add_if(!machine.exceeds_quota(threads) && threads > machine.usable_cores,
                  fmt::format("More threads ({}) than usable cores ({}): they take turns.", threads,
                              machine.usable_cores));
  warnings.add_if(machine.loaded(), "The machine was loaded: other processes took " +
                                        percent(machine.other_load) + " of its usable cores.");
  warnings.add_if(
      machine.frequency_scaling,
      "CPU frequency scaling is on, so throughput varies; use the governor 'performance'.");
}

/// Names the flag that would narrow half of these intervals enough. Each is too wide by its factor,
/// and an interval narrows with the square root of the time.
std::string remedy_for(const std::vector<double>& factors, const Run& run) {
  constexpr double kMostSecondsAdvised = 3600;  // Hardly anyone would wait for more than these two.
  constexpr double kMostRepetitionsAdvised = 1000;
  constexpr double kLeastGrowth = 2;  // A smaller step is not worth a second run.
  const double growth = std::max(std::pow(median(factors), 2), kLeastGrowth);
  const double repetitions = growth * run.repetitions;
  if ((growth > kLeastGrowth && growth * run.spent > kMostSecondsAdvised) ||
      repetitions > kMostRepetitionsAdvised)
    return "On this machine and data set, no run of a practical length would change that.";
  return fmt::format("Try --{} {:.0f}.", run.repetitions > 0 ? "repetitions" : "seconds",
                     std::ceil(run.repetitions > 0 ? repetitions : growth * run.spent));
}

/// An interval of many repetitions is two standard errors wide each way.
double width_over(const Estimate& ratio, double margin) { return 2 * ratio.error / margin; }

/// The ratios that the run set out to measure.
std::vector<Estimate> main_ratios(std::span<const DatasetFigures> datasets, const Run& run) {
  std::vector<Estimate> ratios;
  for (const DatasetFigures& figures : datasets) {
    for (const RankedSolver& solver : figures.ranking) {
      if (run.from_compare && solver.gap.has_interval) ratios.push_back(solver.versus_best);
    }
    for (const SeriesFigures& row : figures.rows) {
      const auto ratio = row.scaling ? row.scaling->speedup : row.versus_baseline;
      if (!run.from_compare && ratio && ratio->has_interval) ratios.push_back(*ratio);
    }
  }
  return ratios;
}

/// Returns nothing if no tie is in doubt and every ratio is as precise as the user asked.
std::string precision_warning(std::span<const DatasetFigures> datasets, const Run& run) {
  std::vector<double> factors;
  for (const DatasetFigures& figures : datasets) {
    for (const RankedSolver& solver : figures.ranking) {
      if (!solver.inconclusive || !run.from_compare || run.compares_tests()) continue;
      // A tie is settled once its interval is narrow enough, or no longer reaches 1.
      const double difference = std::abs(std::log(solver.gap.value));
      factors.push_back(width_over(solver.gap, std::max(run.precision, difference)));
    }
  }
  if (!factors.empty()) {
    return fmt::format("Noise may hide a difference in {}. {}",
                       counted(factors.size(), "shared rank"), remedy_for(factors, run));
  }
  const std::vector<Estimate> ratios = main_ratios(datasets, run);
  for (const Estimate& ratio : ratios) {
    if (ratio.margin() > run.precision) factors.push_back(width_over(ratio, run.precision));
  }
  if (factors.empty() || !run.precision_requested) return {};
  return fmt::format("{} of {} missed ±{:g}%. {}", factors.size(), counted(ratios.size(), "ratio"),
                     100 * run.precision, remedy_for(factors, run));
}

}  // namespace

std::vector<std::string> warnings_for(const Run& run) {
  int threads = 0;
  std::size_t too_few = 0;
  for (const Series& series : run.series) {
    if (!series.measured()) continue;
    threads = std::max(threads, series.key.threads);
    if (series.repetitions.size() < kEnoughRepetitions) ++too_few;
  }
  Warnings warnings;
  warnings.add_if(!run.complete, "The run is unfinished; --resume completes it.");
  if (run.shards.empty()) warn_of_machine(run.machine, threads, warnings);
  for (const ShardInfo& shard : run.shards) warn_of_machine(shard.machine, threads, warnings);
  warnings.add_if(too_few > 0,
                  fmt::format("Too few repetitions to judge the noise in {}; use {} or more.",
                              counted(too_few, "configuration"), kEnoughRepetitions));
  if (const auto warning = old_format_warning(run)) warnings.texts.push_back(*warning);
  if (!run.paired()) return warnings.texts;  // Format 1 stored nothing that the rest need.

  const std::vector<DatasetFigures> datasets = analyse(run);
  const std::string imprecise = run.precision > 0 ? precision_warning(datasets, run) : "";
  warnings.add_if(run.complete && !imprecise.empty(), imprecise);
  for (const DatasetFigures& figures : datasets) {
    const DatasetInfo& dataset = *figures.dataset;
    warnings.add_if(run.from_compare && dataset.confirmed == 0 && !figures.rows.empty(),
                    "No second solver confirmed an answer on " + dataset.name + '.');
    warnings.add_if(
        run.baseline_requested && run.complete && figures.serial_row(dataset.baseline) == nullptr,
        "The baseline " + dataset.baseline +
            " lacks a time on some data set, which therefore has no ratios.");
  }
  return warnings.texts;
}

}  // namespace puzzlebench
