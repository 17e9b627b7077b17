// Several runs side by side.

#include <fmt/format.h>

#include <array>

#include "puzzlebench/bench/measure/old_formats.hpp"
#include "puzzlebench/bench/report/contents.hpp"
#include "puzzlebench/bench/report/plots.hpp"

namespace puzzlebench::reporting {
namespace {

/// What one run found for one configuration.
struct Observation {
  std::size_t run;
  const DatasetInfo* dataset;
  Key key;                   ///< It lacks the data set, which each run may name differently.
  Estimate rate{};           ///< Instances a second, or 0 if that is not known.
  std::uint64_t sample = 0;  ///< The size of its batch, if that is a sample.
  std::string failure{};
};
using Observations = std::vector<Observation>;

Observations observations_in(std::span<const Run> runs) {
  Observations all;
  for (std::size_t run = 0; run < runs.size(); ++run) {
    for (const DatasetFigures& figures : analyse(runs[run])) {
      for (const SeriesFigures& row : figures.rows) {
        all.push_back({run, figures.dataset, row.key(), throughput_among(runs, figures, row),
                       row.key().serial() ? 0 : row.series->batch_sample(),
                       absence_of(figures, row.key().solver)});
      }
      for (const Series* failed : figures.failures)
        all.push_back({run, figures.dataset, failed->key, {}, 0, verdict_of(*failed)});
    }
  }
  for (Observation& one : all) one.key.dataset.clear();
  return all;
}

bool has_rate(const Observation& one) { return one.rate.value > 0; }

/// "run 2 (avx2)": each is named by the fact that differs most between the runs, if any does.
Texts names_of(std::span<const Run> runs) {
  constexpr std::array kFacts{&Machine::commit, &Machine::target, &Machine::host, &Machine::cpu,
                              &Machine::compiler};
  const std::vector<Machine> machines = mapped(runs, &Run::machine);
  const auto variety = [&](std::string Machine::* fact) { return distinct(machines, fact).size(); };
  const auto fact = std::ranges::max(kFacts, {}, variety);
  Texts names;
  for (const Machine& machine : machines) {
    names.push_back(fmt::format("run {}", names.size() + 1));
    if (variety(fact) > 1) names.back() += " (" + machine.*fact + ')';
  }
  return names;
}

/// A row for each run, and a mark for each solver on one thread.
std::string runs_plot(Heading heading, const Texts& names, const Observations& observations,
                      const Palette& pen, Format format) {
  std::vector<PlotRow> rows = mapped(names, [](const std::string& name) { return PlotRow{name}; });
  Texts solvers;
  for (const Observation& one : observations) {
    if (!one.key.serial() || !has_rate(one)) continue;
    PlotRow& row = rows[one.run];
    row.figure = row.marks.empty() ? format(one.rate.value) : "";
    row.marks.push_back({pen(one.key.solver), one.rate});
    solvers.push_back(one.key.solver);
  }
  heading.legend = pen.legend(distinct(solvers));
  return row_plot(heading, {"log scale", format}, rows);
}

/// One configuration's rate in each run, and its ratio to the first rate on the same batch size.
Texts rate_cells(const Observations& own, std::size_t runs) {
  const auto first = std::ranges::find_if(own, has_rate);
  Texts cells(runs);
  for (const Observation& one : own) {
    std::string& cell = cells[one.run] = has_rate(one) ? abbreviated(one.rate.value) : one.failure;
    if (one.sample > 0) cell += " on a sample of " + grouped(one.sample);
    if (has_rate(one) && one.sample == first->sample)
      cell += " (" + times(one.rate.value / first->rate.value) + ')';
  }
  return cells;
}

Chapter dataset_history(const Observations& observations, const Texts& names, const Palette& pen) {
  const DatasetInfo& dataset = *observations.front().dataset;
  Table serial{"Instances a second, and against the first run that has them",
               Texts{"configuration"} + names};
  Table parallel = serial;
  for (const Observations& own : group_by(observations, &Observation::key)) {
    const Key& key = own.front().key;
    (key.serial() ? serial : parallel)
        .rows.push_back(Texts{configuration_name(key)} + rate_cells(own, names.size()));
  }
  const Heading heading{"Instances a second on one thread", name_of(dataset)};
  return {.heading = name_of(dataset),
          .charts = {{chart_name(dataset, "runs"),
                      runs_plot(heading, names, observations, pen, abbreviated),
                      counted(dataset.instances, "instance") + ". Further right is faster."}},
          .tables = {serial},
          .folds = {{.heading = "In parallel", .tables = {parallel}}}};
}

/// Each solver's serial speed in each run against the first run, as the geometric mean over the
/// data sets on which every run timed it.
Observations mean_speeds(const std::vector<Observations>& datasets, std::size_t runs) {
  Observations speeds;
  for (const Observations& dataset : datasets) {
    for (Observations own : group_by(filtered(dataset, has_rate), &Observation::key)) {
      if (!own.front().key.serial() || distinct(own, &Observation::run).size() < runs) continue;
      for (const double first = own.front().rate.value; Observation& one : own)
        one.rate.value /= first;
      speeds = std::move(speeds) + own;
    }
  }
  const auto solver_and_run = [](const Observation& one) {
    return std::pair(one.key.solver, one.run);
  };
  return mapped(group_by(speeds, solver_and_run), [](const Observations& same) {
    Observation mean = same.front();
    mean.rate = {
        geometric_mean(mapped(same, [](const auto& one) { return one.rate.value; })).value};
    return mean;
  });
}

Texts history_findings(const Observations& speeds, const Texts& names) {
  if (speeds.empty()) return {"These runs have no solver and data set in common."};
  std::vector<std::pair<double, std::string>> changes;
  for (const auto& own : group_by(speeds, [](const Observation& one) { return one.key.solver; })) {
    const auto [worst, best] =
        std::ranges::minmax(own, {}, [](const auto& one) { return one.rate.value; });
    const double factor = best.rate.value / worst.rate.value;
    changes.emplace_back(factor,
                         fmt::format("{} is fastest in {}, {} as fast as in {}.", best.key.solver,
                                     names[best.run], times(factor), names[worst.run]));
  }
  std::ranges::sort(changes, std::greater{});
  return mapped(changes, [](const auto& change) { return change.second; }) +
         Texts{
             "Each run was measured by itself, so these ratios include the machine's drift. To "
             "settle a small difference, give diff the two builds."};
}

}  // namespace

Report side_by_side(std::span<const Run> runs, const Palette& palette) {
  const Texts names = names_of(runs);
  const std::vector<Observations> datasets = group_by(observations_in(runs), [](const auto& one) {
    return std::tuple(one.dataset->puzzle, one.dataset->sha256, one.dataset->instances);
  });
  const Observations speeds = mean_speeds(datasets, runs.size());
  Report report{"puzzlebench: runs compared", history_findings(speeds, names)};
  Table table{"In order of date",
              {"run", "date", "host", "CPU", "instruction set", "commit", "compiler"},
              7};
  Chapter commands{"Commands"};
  for (std::size_t number = 0; const Run& run : runs) {
    const Machine& machine = run.machine;
    commands.listings.push_back({names[number++], run.command});
    commands.tables.emplace_back(shards_table(run)).title += fmt::format(" in run {}", number);
    table.rows.push_back({std::to_string(number), machine.date, machine.host, machine.cpu,
                          machine.target, machine.commit, machine.compiler});
    for (const std::string& warning : warnings_for(run))
      report.warnings.push_back(fmt::format("Run {}: {}", number, warning));
  }
  const Chart chart{
      "runs",
      runs_plot({"Speed on one thread, against the first run"}, names, speeds, palette, times),
      "The geometric mean of the data sets that all runs have."};
  report.chapters = {
      {.heading = "The runs", .charts = {chart}, .tables = {table}, .folds = {commands}}};
  for (const Observations& dataset : datasets)
    report.chapters.push_back(dataset_history(dataset, names, palette));
  return report;
}

}  // namespace puzzlebench::reporting
