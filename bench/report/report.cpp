#include "puzzlebench/bench/report/report.hpp"

#include <algorithm>

#include "puzzlebench/bench/report/charts.hpp"
#include "puzzlebench/bench/report/findings.hpp"
#include "puzzlebench/bench/report/history.hpp"
#include "puzzlebench/bench/report/instances.hpp"
#include "puzzlebench/bench/report/sweeps.hpp"
#include "puzzlebench/bench/report/tables.hpp"
#include "puzzlebench/bench/terminal/lists.hpp"

namespace puzzlebench::reporting {
namespace {

Part part_of(const Study& study, const Section& section, const Palette& palette) {
  Part part{name_of(*section.dataset), {summary_of(study, section)}};
  std::vector<Table> summary;
  for (const Batch& batch : batches_of(section)) summary.push_back(speedup_table(study, batch));
  summary.push_back(summary_table(study, section));
  std::erase_if(summary, [](const Table& table) { return table.rows.empty(); });
  for (Table& table : summary) table = without_empty_columns(table);
  Part figures{.heading = "All figures", .tables = detail_tables(section)};
  if (study.run->ranks) {
    part.charts = ranking_charts(study, section, palette);
    part.folds = {{.heading = "Solver against solver", .charts = scatter_charts(section, palette)}};
  } else {
    part.charts = scaling_charts(study, section, palette);
    part.folds = {{.heading = "How the workers shared it out",
                   .charts = task_charts(study, section, palette)}};
  }
  const bool alone = part.charts.empty() || study.sections.size() == 1;
  std::vector<Table>& tables = alone ? part.tables : figures.tables;
  tables.insert(tables.begin(), summary.begin(), summary.end());
  part.tables = program_tables(study, batches_of(section)) + part.tables;
  part.folds.push_back(figures);
  std::erase_if(part.folds, [](const Part& fold) { return fold.empty(); });
  return part;
}

/// Its data sets are folded into it.
Part part_of(const Study& study, const Sweep& sweep, const Palette& palette) {
  Part part{.heading = sweep.name + " against " + sweep.parameter,
            .charts = sweep_charts(sweep, palette),
            .tables = sweep_tables(sweep, *study.run)};
  for (const Section* step : sweep.steps) part.folds.push_back(part_of(study, *step, palette));
  return part;
}

void add_tests(const Study& study, Part& part) {
  part.tables.push_back(tests_table(study));
  Part figures{"All figures, test by test"};
  for (const Section& section : study.sections)
    figures.tables = figures.tables + titled_detail_tables(section);
  if (!figures.empty()) part.folds.push_back(figures);
}

Part overview_of(const Study& study, const Palette& palette) {
  Part part{"All data sets"};
  if (!study.run->ranks) {
    // The speedups of a lone data set say more than its variants do, so they come first.
    if (study.sections.size() > 1 || study.splits.empty())
      part.charts = overview_charts(study, palette);
  } else if (study.sections.size() > 1 && study.sweeps().empty()) {
    part.charts = standings_charts(study, palette);
    part.tables = {standings_table(study)};
    if (study.run->compares_tests()) add_tests(study, part);
    std::erase_if(part.tables, [](const Table& table) { return table.rows.empty(); });
  }
  return part;
}

Part method_of(const Study& study) {
  const Run& run = *study.run;
  const Machine& machine = run.machine;
  const Table build{
      "Build",
      {"date", "version", "commit", "compiler"},
      4,
      {{machine.date, machine.version, machine.commit, machine.compiler + ' ' + machine.flags}}};
  return {.heading = "About this run",
          .paragraphs = {summary_legend(study), detail_legend(study)},
          .tables = {machine_table(run)},
          .exhibits = {{"To repeat it:", run.command}},
          .folds = {{.heading = "Build and data sets", .tables = {build, datasets_table(run)}}}};
}

Report report_on(const Run& run, const Palette& palette) {
  const Study study(run);
  Report report{
      .title = run.ranks ? "puzzlebench: solvers compared" : "puzzlebench: serial against parallel",
      .answer = answer_of(study),
      .warnings = warnings_for(run)};
  for (const Sweep& sweep : study.sweeps()) report.parts.push_back(part_of(study, sweep, palette));
  report.parts.push_back(overview_of(study, palette));
  for (const Section& section : study.sections) {
    if (!section.dataset->sweep && !study.run->compares_tests())
      report.parts.push_back(part_of(study, section, palette));
  }
  report.parts.push_back(instances_part(study));
  report.parts.push_back({.heading = "Failures", .exhibits = failures_in(run)});
  report.parts.push_back(method_of(study));
  return report;
}

}  // namespace

Report make_report(std::span<const Run> runs, const Texts& variants) {
  const Palette palette(variants, runs);
  Report report = runs.size() == 1 ? report_on(runs.front(), palette) : side_by_side(runs, palette);
  const auto first =
      std::ranges::find_if(report.parts, [](const Part& part) { return !part.charts.empty(); });
  if (first != report.parts.end()) {
    report.lead = first->charts.front();
    first->charts.erase(first->charts.begin());
  }
  std::erase_if(report.parts, [](const Part& part) { return part.empty(); });
  return report;
}

}  // namespace puzzlebench::reporting
