#include "puzzlebench/bench/measure/old_formats.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "puzzlebench/bench/terminal/figures.hpp"

namespace puzzlebench {
namespace {

void amend_parallel_row(SeriesFigures& row, const DatasetFigures& figures, const Run& run) {
  const SeriesFigures* const serial = figures.serial_row(row.key().solver);
  const SeriesFigures* const baseline = figures.serial_row(figures.dataset->baseline);
  row.from_slices = run.has_sliced_speedups();
  if (!run.paired() && baseline != nullptr)
    row.versus_baseline = ratio_in(run, times_of(*baseline->series), times_of(*row.series));
  if (!row.scaling) return;
  if (row.from_slices) row.throughput = product(serial->throughput, row.scaling->speedup);
  if (!figures.dataset->sample_of.empty()) row.scaling->small_sample = true;
}

}  // namespace

Estimate mean_in(const Run& run, const Blocks& times) {
  return run.paired() ? mean_of(times) : geometric_mean(times.values);
}

Estimate ratio_in(const Run& run, const Blocks& numerator, const Blocks& denominator) {
  if (run.paired()) return paired_ratio(numerator, denominator);
  // Format 1's figures have always had their degrees of freedom rounded down.
  constexpr double kRounding = 1e-9;
  const Estimate welch = ratio(numerator.values, denominator.values);
  return with_interval(welch.value, welch.error, std::floor(welch.degrees + kRounding));
}

std::optional<Speedups> speedups_in(const Run& run, const Series& series,
                                    const SeriesFigures* serial) {
  std::optional<Speedups> speedups = speedups_of(series);
  if (speedups && !run.has_sliced_speedups()) return speedups;
  if (serial == nullptr) return std::nullopt;
  if (!speedups) {
    speedups = {.speedup = ratio_in(run, times_of(*serial->series), times_of(series)),
                .serial_work = work_per_instance(*serial->series)};
  }
  speedups->serial_throughput = serial->throughput;
  return speedups;
}

void subtract_old_startup(RankedSolver& solver, const Run& run) {
  if (!run.subtracts_startup()) return;
  const Series& series = *solver.series;
  const Blocks startups = per_instance(series, &Repetition::startup);
  const Blocks net =
      per_instance(series, [](const Repetition& one) { return one.timing.seconds - one.startup; });
  solver.lost_in_startup = (run.paired() ? weighted_mean(net) : std::ranges::min(net.values)) <= 0;
  if (std::ranges::min(startups.values) > 0) {
    const Estimate over_startup = ratio_in(run, times_of(series), startups);
    if (over_startup.has_interval && !over_startup.excludes(1)) solver.lost_in_startup = true;
  }
  if (!solver.lost_in_startup) solver.times = {net};
  // Format 1 ranked such a program all the same, by its time with the start-up.
  if (solver.lost_in_startup && run.paired()) solver.rank = 0;
}

bool is_lost_in_startup(const Case& instance, const Run& run) {
  return !instance.seconds && run.subtracts_startup();
}

std::string program_time_note(const Run& run) {
  if (run.subtracts_startup())
    return "A program's start-up is taken out of its time, but not out of its CPU time.";
  return "A program's time is that of its whole process. Start-up is what an empty program in its "
         "language takes, and is not subtracted.";
}

Estimate throughput_among(std::span<const Run> runs, const DatasetFigures& figures,
                          const SeriesFigures& row) {
  if (!row.key().serial() || !std::ranges::all_of(runs, &Run::subtracts_startup))
    return row.throughput;
  const RankedSolver* const solver = figures.ranked(row.key().solver);
  return solver != nullptr ? solver->seconds.inverse() : Estimate{};
}

void amend_for_old_formats(std::vector<DatasetFigures>& datasets, const Run& run) {
  for (DatasetFigures& figures : datasets) {
    for (SeriesFigures& row : figures.rows) {
      if (!row.key().serial()) amend_parallel_row(row, figures, run);
    }
  }
  // In format 1 a sample is a data set of its own. It follows the one that it is taken from.
  std::ranges::stable_sort(datasets, {}, [&](const DatasetFigures& figures) {
    const DatasetInfo* const own = figures.dataset;
    const DatasetInfo* const whole = run.dataset(own->puzzle, own->sample_of);
    return whole != nullptr ? whole : own;
  });
}

std::optional<std::string> old_format_warning(const Run& run) {
  // Pairing cancels a slow spell, so only format 1 suffers from outliers.
  const auto has_outliers = [&](const Series& series) {
    return !run.paired() && series.measured() && count_outliers(times_of(series).values) > 0;
  };
  if (const auto noisy = std::ranges::count_if(run.series, has_outliers); noisy > 0) {
    return fmt::format("Outliers widen the intervals of {}, such as {}.",
                       counted(noisy, "configuration"),
                       std::ranges::find_if(run.series, has_outliers)->key.name());
  }
  if (!run.has_sliced_speedups() || std::ranges::all_of(run.series, &Key::serial, &Series::key))
    return std::nullopt;
  return "Its speedups and parallel throughputs were estimated from slices of the data sets, as in "
         "every run of format 2. A new run measures them on whole batches.";
}

}  // namespace puzzlebench
