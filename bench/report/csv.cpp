#include <fmt/format.h>
#include <fmt/ranges.h>

#include "puzzlebench/bench/measure/old_formats.hpp"
#include "puzzlebench/bench/report/formats.hpp"
#include "puzzlebench/bench/report/run_view.hpp"
#include "puzzlebench/core/support/error.hpp"
#include "puzzlebench/core/text/unicode.hpp"

namespace puzzlebench::reporting {
namespace {

/// Quotes as RFC 4180 says. An apostrophe keeps a spreadsheet from taking the text for a formula.
std::string text_field(std::string_view text) {
  std::string field = printable(text);
  const std::size_t first = field.find_first_not_of(' ');
  if (first != std::string::npos && field.find_first_of("=+-@") == first) field.insert(0, "'");
  if (field.find_first_of(",;\"") == std::string::npos) return field;
  std::string quoted = "\"";
  for (const char letter : field) quoted.append(letter == '"' ? 2 : 1, letter);
  return quoted + '"';
}

std::string unrounded(double value) { return fmt::format("{:.9g}", value); }
std::string number_field(std::optional<double> value) { return value ? unrounded(*value) : ""; }
std::string count_field(std::uint64_t count) { return count > 0 ? std::to_string(count) : ""; }

/// An estimate of 0 is unknown.
Cells interval_fields(const std::string& head, const Estimate& estimate) {
  return {{head, if_known(estimate.value, unrounded)},
          {head + "_low", estimate.has_interval ? unrounded(estimate.low) : ""},
          {head + "_high", estimate.has_interval ? unrounded(estimate.high) : ""}};
}

Cells solver_fields(const Key& key) {
  return {{"puzzle", text_field(key.puzzle)},
          {"dataset", text_field(key.dataset)},
          {"variant", text_field(key.solver)}};
}

Cells machine_fields(const Machine& machine) {
  return {{"date", text_field(machine.date)},
          {"host", text_field(machine.host)},
          {"commit", text_field(machine.commit)},
          {"instruction_set", text_field(machine.target)}};
}

/// The work of a pass. The repetitions of a sliced series take different strata of the data set.
std::string work_field(const Series& series) {
  if (!series.measured() || series.is_program()) return {};
  if (series.slice_plan.strata == 1) return std::to_string(series.repetitions.front().work);
  return fmt::format("{:.0f}", work_per_instance(series) * static_cast<double>(series.instances));
}

std::string status_field(const Series& series, const RankedSolver& solver) {
  if (series.failure)
    return text_field(series.failure->message.substr(0, series.failure->message.find('\n')));
  if (solver.lost_in_startup) return kLostInStartup;
  const bool median_lost = series.instance_times && series.instance_times->median <= 0;
  return median_lost ? "median lost in start-up" : "ok";
}

RankedSolver rank_of(const Series& series, const DatasetFigures& figures) {
  for (const auto* solvers : {&figures.ranking, &figures.lost_in_startup}) {
    const auto found = std::ranges::find(*solvers, &series, &RankedSolver::series);
    if (found != solvers->end()) return *found;
  }
  return {.rank = 0};
}

/// Columns keep their positions, so a new one goes at the end. A series that failed has a row
/// without figures.
Cells series_fields(const Run& run, const DatasetFigures& figures, const SeriesFigures& row) {
  const Series& series = *row.series;
  const RankedSolver solver = rank_of(series, figures);
  const Scaling scaling = row.scaling.value_or(Scaling{});
  const InstanceTimes alone = series.instance_times.value_or(InstanceTimes{});
  const std::optional<SweepPoint>& sweep = figures.dataset->sweep;
  const std::optional<TaskCount> tasks = series.profile ? series.profile->split : std::nullopt;
  const double cpu_seconds = series.measured() && !row.from_slices ? cpu_seconds_of(series) : 0;
  const std::string method = row.from_slices ? kFromSlices : "whole passes";
  return solver_fields(series.key) +
         Cells{{"schedule", text_field(series.key.scheduling.name())},
               {"threads", std::to_string(series.key.threads)},
               {"instances", std::to_string(series.instances)},
               {"repetitions", std::to_string(series.repetitions.size())},
               {"status", status_field(series, solver)}} +
         interval_fields("items_per_second", row.throughput) +
         interval_fields("speedup", scaling.speedup) +
         interval_fields("vs_reference", row.versus_baseline.value_or(Estimate{})) +
         Cells{{"efficiency", if_known(scaling.efficiency, unrounded)},
               {"serial_fraction", number_field(scaling.serial_fraction)},
               {"extra_work", number_field(scaling.search_overhead)},
               {"ceiling", number_field(scaling.parallelism)},
               {"busy", fmt::format("{:.3f}", fmt::join(scaling.busy, " "))},
               {"work", work_field(series)},
               {"rank", count_field(solver.rank)},
               {"startup_seconds", if_known(series.measured() ? startup_of(series) : 0, unrounded)},
               {"median_seconds", if_known(alone.median, unrounded)},
               {"p99_seconds", if_known(alone.p99, unrounded)},
               {"worst_seconds", if_known(alone.worst, unrounded)}} +
         interval_fields("vs_fastest", solver.lost_in_startup ? Estimate{} : solver.versus_best) +
         Cells{{"machine_speedup",
                if_known(scaling.hardware_limit.value_or(Estimate{}).value, unrounded)},
               {"share_of_machine", number_field(scaling.fraction_of_limit)},
               {"projected_speedup_8", number_field(row.projected_speedup(8))},
               {"projected_speedup_64", number_field(row.projected_speedup(64))},
               {"sample", count_field(series.sample())},
               {"cpu_seconds", if_known(cpu_seconds, unrounded)},
               {"peak_bytes", count_field(series.peak_bytes)},
               {"sweep_parameter", sweep ? text_field(sweep->parameter) : ""},
               {"sweep_value", sweep ? unrounded(sweep->value) : ""}} +
         machine_fields(run.machine_of(*figures.dataset)) +
         interval_fields("serial_items_per_second", scaling.serial_throughput) +
         Cells{{"speedup_method", row.scaling ? method : ""},
               {"tasks", tasks ? std::to_string(tasks->most) : ""}};
}

Cells case_fields(const Run& run, const DatasetInfo& dataset, const Series& series, const Case& one,
                  const Texts& feature_names) {
  const bool finished = one.seconds || is_lost_in_startup(one, run);
  const std::string without_time = finished ? kLostInStartup : "time limit";
  const auto feature = [&](const std::string& name) {
    const auto column = std::ranges::find(dataset.feature_names, name);
    const auto values = dataset.features.find(one.number);
    if (column == dataset.feature_names.end() || values == dataset.features.end())
      return Cell{text_field(name), ""};
    return Cell{text_field(name),
                unrounded(values->second[column - dataset.feature_names.begin()])};
  };
  return solver_fields(series.key) +
         Cells{{"case", std::to_string(one.number)},
               {"status", one.seconds ? "ok" : without_time},
               {"seconds", number_field(one.seconds)},
               {"work", finished && !series.is_program() ? std::to_string(one.work) : ""},
               {"answer", finished ? unrounded(one.answer) : ""}} +
         machine_fields(run.machine_of(dataset)) + mapped(feature_names, feature);
}

std::string csv_line(const Cells& cells, std::string Cell::* part = &Cell::text) {
  return fmt::format("{}\n", fmt::join(mapped(cells, part), ","));
}

}  // namespace

std::string to_csv(std::span<const Run> runs) {
  const DatasetInfo no_dataset;
  const Series no_series;
  std::string text = csv_line(series_fields({}, {&no_dataset}, {&no_series}), &Cell::head);
  for (const Run& run : runs) {
    for (const DatasetFigures& figures : analyse(run)) {
      for (const SeriesFigures& row : figures.rows)
        text += csv_line(series_fields(run, figures, row));
      for (const Series* failed : figures.failures)
        text += csv_line(series_fields(run, figures, {failed}));
    }
  }
  return text;
}

std::string to_instance_csv(std::span<const Run> runs) {
  Texts features;
  for (const Run& run : runs) {
    for (const DatasetInfo& one : run.datasets) features = distinct(features + one.feature_names);
  }
  std::string rows;
  for (const Run& run : runs) {
    for (const DatasetFigures& figures : analyse(run)) {
      for (const Series* series : figures.timed_alone) {
        std::vector<Case> cases = series->cases;
        std::ranges::sort(cases, {}, &Case::number);
        for (const Case& one : cases)
          rows += csv_line(case_fields(run, *figures.dataset, *series, one, features));
      }
    }
  }
  if (rows.empty())
    throw Error("no instance was timed alone here; compare keeps such times, from version 1.1 on");
  return csv_line(case_fields({}, {}, {}, {}, features), &Cell::head) + rows;
}

}  // namespace puzzlebench::reporting
