// The tables of solvers on one thread.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "puzzlebench/bench/report/contents.hpp"
#include "puzzlebench/core/support/clock.hpp"

namespace puzzlebench::reporting {
namespace {

/// The solvers that have a row or a column. One that was wrong is only listed among the failures.
Texts valid_solvers(const Run& run, const std::vector<RankedSolver>& ranking) {
  Texts solvers = distinct(mapped(ranking, &RankedSolver::name) + solvers_in(run));
  for (const Series& series : run.series) {
    const bool has_rank = std::ranges::count(ranking, series.key.solver, &RankedSolver::name) > 0;
    if (series.wrong() && !has_rank) std::erase(solvers, series.key.solver);
  }
  return solvers;
}

std::string rank_text(const RankedSolver& solver, const std::vector<RankedSolver>& ranking) {
  const bool tied = std::ranges::count(ranking, solver.rank, &RankedSolver::rank) > 1;
  return fmt::format("{}{}{}", solver.rank, tied ? "=" : "",
                     solver.inconclusive || solver.provisional ? "?" : "");
}

/// `compare` gives time against the fastest, unless the user chose a baseline.
Cell ratio_cell(const Run& run, const std::string& baseline, const RankedSolver& solver,
                const std::vector<RankedSolver>& ranking) {
  const auto ratio = [&](const RankedSolver& one, const RankedSolver& other) {
    return &one == &other ? times(1) : estimate_text(time_ratio(one, other, run));
  };
  if (run.from_compare && !run.baseline_requested)
    return {"vs fastest", ratio(solver, ranking.front())};
  const auto found = std::ranges::find(ranking, baseline, &RankedSolver::name);
  return {"speed vs " + baseline, found == ranking.end() ? "" : ratio(*found, solver)};
}

Cells cells_on_one(const RankedSolver& solver, const Run& run) {
  const Series& series = *solver.series;
  return {{"per instance", duration(solver.seconds.value)},
          {"instances/s", run.from_compare ? "" : abbreviated(1 / solver.seconds.value)},
          {"CPU", series.is_program() ? if_known(cpu_seconds_of(series), duration) : ""},
          {"cases per file", series.slice_plan.unit > 1 ? grouped(series.slice_plan.unit) : ""},
          {"start-up", if_known(startup_of(series), duration)},
          {"memory", memory_text(series.peak_bytes)}};
}

Cells cells_on_several(const std::string& solver, std::span<const DatasetFigures> datasets,
                       const Run& run) {
  constexpr std::size_t kMostColumns = 4;  // More data sets would not fit a terminal.
  Cells cells;
  std::uint64_t peak_bytes = 0;
  for (const DatasetFigures& figures : datasets) {
    const RankedSolver* const here = figures.ranked(solver);
    if (here != nullptr) peak_bytes = std::max(peak_bytes, here->series->peak_bytes);
    if (datasets.size() <= kMostColumns && !run.compares_tests())
      cells.push_back(
          {figures.dataset->name, here != nullptr ? duration(here->seconds.value) : ""});
  }
  return cells + Cells{{"memory", memory_text(peak_bytes)}};
}

/// The row of a solver without a rank says why it has none.
void add_unranked(Table& table, const std::string& solver, std::span<const DatasetFigures> datasets,
                  const Run& run) {
  const bool several = datasets.size() > 1;
  std::string reason = several ? "not measured on all" : "";
  for (const DatasetFigures& figures : datasets) {
    if (!absence_of(figures, solver).empty()) reason = absence_of(figures, solver);
  }
  if (reason.empty()) return;
  Cells cells = several ? cells_on_several(solver, datasets, run) : Cells{};
  for (const RankedSolver& lost : datasets.front().lost_in_startup) {
    if (several || lost.name() != solver) continue;
    cells = cells_on_one(lost, run);
    cells.front().text.insert(0, "≤ ");
  }
  add_row(table, Cells{{"rank", ""}, {"solver", solver}, {"verdict", reason}, {"", ""}} + cells);
}

/// A solver's time for a whole test, which is infinite if it has none.
std::pair<double, std::string> time_on(const DatasetFigures& test, const std::string& name) {
  const RankedSolver* const solver = test.ranked(name);
  if (solver == nullptr) return {kUnlimited.count(), absence_of(test, name)};
  const double seconds = solver->seconds.value * static_cast<double>(test.dataset->instances);
  return {seconds, (solver->series->sample() > 0 ? "~" : "") + duration(seconds) +
                       (solver->series->launches > 1 ? "*" : "")};
}

Cells instance_time_cells(const InstanceTimes& alone) {
  constexpr std::uint64_t kEnoughForP99 = 100;  // Of fewer instances, it would be the worst.
  return {{"cases timed", grouped(alone.timed)},
          {"median", if_known(alone.median, duration)},
          {"p99", alone.timed < kEnoughForP99 ? "" : if_known(alone.p99, duration)},
          {"worst", if_known(alone.worst, duration)},
          {"slowest case", alone.worst > 0 ? std::to_string(alone.worst_case) : ""}};
}

}  // namespace

Table ranking_table(const Run& run, std::span<const DatasetFigures> datasets) {
  const DatasetInfo& first = *datasets.front().dataset;
  const bool several = datasets.size() > 1;
  Table table{
      fmt::format("{}, {}, on one thread", name_of(first), counted(first.instances, "instance")),
      {},
      3};
  if (several) {
    table.title = "Over " + counted(datasets.size(), run.compares_tests() ? "test" : "data set");
    table.remark = "The ratio is a geometric mean.";
    if (!run.compares_tests()) table.remark += " Times are per instance.";
  } else if (!first.left_out.empty()) {
    table.remark = fmt::format("Too slow for it: {}.", fmt::join(first.left_out, "; "));
  }
  const std::vector<RankedSolver> ranking = rank_over(datasets, run);
  for (const RankedSolver& solver : ranking) {
    add_row(table, Cells{{"rank", rank_text(solver, ranking)},
                         {"solver", solver.name()},
                         {"verdict", verdict_of(*solver.series)},
                         ratio_cell(run, first.baseline, solver, ranking)} +
                       (several ? cells_on_several(solver.name(), datasets, run)
                                : cells_on_one(solver, run)));
  }
  const Texts solvers = valid_solvers(run, ranking);
  for (const std::string& solver :
       std::span(solvers).subspan(std::min(ranking.size(), solvers.size())))
    add_unranked(table, solver, datasets, run);
  return table;
}

Table throughput_table(const RunView& view) {
  Table table{"Instances a second on one thread"};
  const Texts solvers = solvers_in(*view.run);
  for (const DatasetFigures& figures : view.datasets) {
    Cells cells{{"data set", name_of(*figures.dataset)}};
    for (const std::string& solver : solvers) {
      const SeriesFigures* const row = figures.serial_row(solver);
      cells.push_back({solver, row != nullptr ? abbreviated(row->throughput.value)
                                              : absence_of(figures, solver)});
    }
    if (!figures.ranking.empty()) {
      const SeriesFigures& fastest = *figures.serial_row(figures.ranking.front().name());
      cells.push_back({"best vs baseline", estimate_text(fastest.versus_baseline)});
    }
    add_row(table, cells);
  }
  return table;
}

// A problem setter chooses a time limit from this table.
Table tests_table(const RunView& view) {
  const Texts solvers = valid_solvers(*view.run, rank_over(view.datasets, *view.run));
  if (solvers.empty()) return {};
  Table table{"Time for each test", Texts{"test", "instances"} + solvers};
  for (const DatasetFigures& test : view.datasets) {
    table.rows.push_back(
        Texts{test.dataset->name, grouped(test.dataset->instances)} +
        mapped(solvers, [&](const auto& one) { return time_on(test, one).second; }));
  }
  Texts slowest_time{"slowest time", ""};
  Texts slowest_test{"slowest test", ""};
  for (const std::string& solver : solvers) {
    const auto slowest = std::ranges::max_element(
        view.datasets, {}, [&](const DatasetFigures& test) { return time_on(test, solver).first; });
    slowest_time.push_back(time_on(*slowest, solver).second);
    slowest_test.push_back(slowest->dataset->name);
  }
  table.rows.insert(table.rows.end(), {slowest_time, slowest_test});
  table.remark = "Times are for the whole file, on one core.";
  const auto timed = filtered(pointers_to(view.run->series), &Series::measured);
  if (std::ranges::any_of(timed, [](auto* one) { return one->sample() > 0; }))
    table.remark += " ~ marks an estimate from a sample.";
  if (std::ranges::any_of(timed, [](auto* one) { return one->launches > 1; })) {
    table.remark +=
        " * marks a sum over several launches, for a test longer than the judge's files: "
        "--cases-per-file keeps it whole.";
  }
  return table;
}

Table serial_details(const DatasetFigures& figures) {
  Table table{"Work and single instances: " + name_of(*figures.dataset), {"solver"}};
  for (const SeriesFigures& row : figures.rows) {
    const Series& series = *row.series;
    if (!series.key.serial()) continue;
    const bool has_rank = figures.ranked(series.key.solver) != nullptr;
    const double work = work_per_instance(series);
    add_row(
        table,
        Cells{
            {"solver", series.key.solver},
            {"vs " + figures.dataset->baseline, has_rank ? estimate_text(row.versus_baseline) : ""},
            {"sample", series.sample() > 0 ? grouped(series.sample()) : ""},
            {"work per instance", work > 0 ? abbreviated(work) + ' ' + series.work_unit : ""}} +
            (series.instance_times ? instance_time_cells(*series.instance_times) : Cells{}));
  }
  for (const Series* series : figures.failures) {
    if (!series->failure || series->wrong()) continue;
    table.rows.push_back(
        {fmt::format("{} solved {} in {}", configuration_name(series->key),
                     grouped(series->failure->solved), duration(series->failure->seconds))});
  }
  return table;
}

}  // namespace puzzlebench::reporting
