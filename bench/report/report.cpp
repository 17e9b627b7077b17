// What a report holds, and in which order.

#include "puzzlebench/bench/report/report.hpp"

#include <map>

#include "puzzlebench/bench/report/contents.hpp"

namespace puzzlebench::reporting {
namespace {

constexpr const char* kProjections = "Projections to more cores (simulated, not measured)";

void add_speedups(const RunView& view, Chapter& summary) {
  constexpr std::size_t kMostRows = 30;  // The findings and the other tables need half a screen.
  for (const Batch& batch : filtered(view.batches, &Batch::is_program))
    summary.tables.push_back(program_table(view, batch));
  const Table all = speedup_table(view, view.batches);
  const bool fits = all.rows.size() <= kMostRows;
  summary.tables.push_back(fits ? all
                                : speedup_table(view, filtered(view.batches, &Batch::featured)));
  if (!fits) {
    const Table rest = speedup_table(view, filtered(view.batches, std::not_fn(&Batch::featured)));
    summary.folds.push_back({.heading = "The other variants' speedups", .tables = {rest}});
  }
  if (view.datasets.size() == 1) return;  // Its own chapter has the charts.
  summary.charts = schedules_charts(view);
  summary.folds.push_back({kProjections, {projection_bars(view)}});
}

Chapter summary_chapter(const RunView& view) {
  const Run& run = *view.run;
  const bool several = view.datasets.size() > 1;
  Chapter summary{"Summary"};
  add_speedups(view, summary);
  if (!run.from_compare && (several || view.batches.empty()))
    summary.charts.push_back(variants_chart(view));
  if (view.datasets.empty() || !view.sweeps.empty()) return summary;  // A sweep has its own tables.
  summary.tables.push_back(several && !run.from_compare ? throughput_table(view)
                                                        : ranking_table(run, view.datasets));
  if (several && run.from_compare) summary.charts.push_back(ranking_chart(view));
  return summary;
}

Chapter tests_chapter(const RunView& view) {
  if (!view.run->compares_tests()) return {};
  return {.heading = "Test by test",
          .tables = {tests_table(view)},
          .folds = {{.heading = "All figures", .tables = mapped(view.datasets, serial_details)}}};
}

Chapter dataset_chapter(const RunView& view, const DatasetFigures& figures) {
  const Batches batches =
      filtered(view.batches, [&](const Batch& batch) { return batch.figures == &figures; });
  Chapter chapter{name_of(*figures.dataset)};
  if (view.run->from_compare) {
    chapter.charts = {times_chart(view, figures), cactus_chart(view, figures)};
    chapter.folds = {{"Solver against solver", scatter_charts(view, figures)}};
  } else if (!batches.empty()) {
    chapter.charts = scaling_charts(view, batches);
    chapter.folds = {
        {"What each worker did: load imbalance and search overhead", task_charts(view, figures)},
        {kProjections, {projection_curves(view, batches)}}};
  }
  std::vector<Table> tables = std::vector{serial_details(figures)} + speedup_details(figures);
  if (view.datasets.size() > 1 || !view.sweeps.empty())
    tables.insert(tables.begin(), ranking_table(*view.run, {&figures, 1}));
  chapter.folds.push_back({.heading = "All figures", .tables = tables});
  return chapter;
}

Report report_on(const Run& run, const Palette& palette) {
  const RunView view(run, palette);
  Report report{.title = run.from_compare ? "puzzlebench: solvers compared"
                                          : "puzzlebench: serial against parallel",
                .findings = speedup_findings(view) + serial_findings(view),
                .warnings = warnings_for(run)};
  for (const Sweep& sweep : view.sweeps) {
    report.findings = report.findings + sweep_findings(run, sweep);
    Chapter& chapter = report.chapters.emplace_back(sweep_chapter(view, sweep));
    for (const DatasetFigures* step : sweep.steps)
      chapter.folds.push_back(dataset_chapter(view, *step));
  }
  report.findings = report.findings + instance_findings(view.matrix) + failure_findings(run);
  report.chapters.insert(report.chapters.end(), {summary_chapter(view), failures_chapter(run),
                                                 tests_chapter(view), instances_chapter(view)});
  for (const DatasetFigures& figures : view.datasets) {
    if (!figures.dataset->sweep && !run.compares_tests())
      report.chapters.push_back(dataset_chapter(view, figures));
  }
  report.chapters.push_back(about_chapter(view));
  return report;
}

void drop_empty_columns(Table& table) {
  std::vector<Texts*> rows;
  for (Texts& row : table.rows) {
    if (!is_subheading(row, table)) rows.emplace_back(&row)->resize(table.heads.size());
  }
  for (auto column = std::ssize(table.heads); std::cmp_greater(column--, table.text_columns);) {
    if (!std::ranges::all_of(rows, [&](const Texts* row) { return (*row)[column].empty(); }))
      continue;
    table.heads.erase(table.heads.begin() + column);
    for (Texts* row : rows) row->erase(row->begin() + column);
  }
}

/// Drops all that is empty. Where two data sets give a chart the same name, the second gets "-2".
void tidy(std::vector<Chapter>& chapters, std::map<std::string, int>& chart_names) {
  for (Chapter& chapter : chapters) {
    std::erase_if(chapter.charts, [](const Chart& chart) { return chart.svg.empty(); });
    for (Chart& chart : chapter.charts) {
      while (++chart_names[chart.name] > 1)
        chart.name += '-' + std::to_string(chart_names[chart.name]);
    }
    std::erase_if(chapter.tables, [](const Table& table) { return table.rows.empty(); });
    std::ranges::for_each(chapter.tables, drop_empty_columns);
    tidy(chapter.folds, chart_names);
  }
  std::erase_if(chapters, [](const Chapter& one) {
    return one.charts.empty() && one.tables.empty() && one.listings.empty() && one.notes.empty() &&
           one.folds.empty();
  });
}

std::vector<Chart> charts_in(const std::vector<Chapter>& chapters) {
  std::vector<Chart> charts;
  for (const Chapter& chapter : chapters)
    charts = std::move(charts) + chapter.charts + charts_in(chapter.folds);
  return charts;
}

}  // namespace

Report make_report(std::span<const Run> runs, const Texts& variants) {
  Palette palette{variants};
  for (const Run& run : runs) palette.solvers = palette.solvers + solvers_in(run);
  palette.solvers = distinct(palette.solvers);
  Report report = runs.size() == 1 ? report_on(runs.front(), palette) : side_by_side(runs, palette);
  std::map<std::string, int> chart_names;
  tidy(report.chapters, chart_names);
  for (Chapter& chapter : report.chapters) {
    if (chapter.charts.empty()) continue;
    report.lead = {chapter.charts.front()};
    chapter.charts.erase(chapter.charts.begin());
    break;
  }
  return report;
}

std::vector<Chart> charts_in(const Report& report) {
  return report.lead + charts_in(report.chapters);
}

}  // namespace puzzlebench::reporting
