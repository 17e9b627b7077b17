#include <fmt/format.h>

#include <algorithm>

#include "puzzlebench/bench/report/charts.hpp"
#include "puzzlebench/bench/report/plots.hpp"
#include "puzzlebench/bench/terminal/figures.hpp"
#include "puzzlebench/bench/terminal/lists.hpp"

namespace puzzlebench::reporting {
namespace {

RowValue bar_of(const Row& row, const Palette& palette) {
  const Scaling& scaling = scaling_of(row);
  RowValue bar{palette.pen(row.series->key), scaling.speedup};
  if (scaling.machine_speedup) bar.tick = scaling.machine_speedup->value;
  return bar;
}

/// The legend is in the colour of the bars, if they have only one.
Charts speedup_bars(const Study& study, Chart chart, Heading heading,
                    const std::vector<PlotRow>& rows) {
  std::vector<RowValue> bars;
  for (const PlotRow& row : rows) bars = bars + row.values;
  if (bars.size() < 2) return {};
  std::optional<std::size_t> solver = bars.front().pen.solver;
  if (std::ranges::any_of(bars, [&](const RowValue& bar) { return bar.pen.solver != solver; }))
    solver.reset();
  for (const std::string& split : study.splits)
    heading.legend.push_back(
        {split_text(split), {solver, texture_of(split)}, LegendEntry::Sign::bar});
  if (bars.front().tick) {
    heading.legend.push_back({"machine", {}, LegendEntry::Sign::tick});
    chart.caption += " The upright tick is the speedup that the machine itself offered.";
  }
  chart.svg = bar_plot(heading, {"", times, false}, rows);
  return {chart};
}

/// The fastest solver of each data set under each schedule: as measured, and as projected.
Charts schedules_charts(const Study& study, const Palette& palette) {
  constexpr int kCores = 64;
  std::vector<std::pair<const Place*, const Section*>> fastest;
  for (const Section& section : study.sections) {
    const Place* const place = fastest_of(section);
    if (place != nullptr && section.dataset->sample_of.empty())
      fastest.emplace_back(place, &section);
  }
  std::ranges::stable_sort(fastest, {}, [](const auto& one) { return one.first->seconds.value; });
  Texts solvers;
  std::vector<PlotRow> measured;
  std::vector<PlotRow> projected;
  for (const auto& [place, section] : fastest) {
    const std::string& solver = place->series->key.solver;
    PlotRow bars{name_of(*section->dataset), duration(place->seconds.value) + " each"};
    PlotRow projections = bars;
    for (const std::string& split : study.splits) {
      const Row* const row = best_row(*section, solver, split, study.threads);
      if (row == nullptr) continue;
      enlist(solvers, solver);
      bars.values.push_back(bar_of(*row, palette));
      if (const auto speedup = projection_at(*section, row->series->key, kCores))
        projections.values.push_back({palette.pen(row->series->key), {*speedup}});
    }
    if (!bars.values.empty()) measured.push_back(bars);
    if (!projections.values.empty()) projected.push_back(projections);
  }
  if (measured.size() < 2) return {};
  const std::string name = solvers.size() == 1 ? solvers.front() : "the fastest";
  return speedup_bars(study,
                      {"schedules", "", "Data sets go from the quickest instances to the slowest."},
                      {fmt::format("Speedup of {} on {}", name, counted(study.threads, "thread"))},
                      measured) +
         speedup_bars(study, {"projection", "", "Recorded tasks, replayed on simulated cores."},
                      {fmt::format("Projection for {} on {} cores", name, kCores), "not measured"},
                      projected);
}

Charts variants_chart(const Study& study, const Palette& palette) {
  Heading heading{"Instances a second on one thread"};
  Texts solvers;
  std::vector<PlotRow> rows;
  for (const Section& section : study.sections) {
    const Place* const fastest = fastest_of(section);
    if (fastest == nullptr) continue;
    PlotRow& row = rows.emplace_back(
        PlotRow{name_of(*section.dataset), "", {}, abbreviated(1 / fastest->seconds.value)});
    for (const Row& measured : section.rows) {
      if (!measured.series->key.serial()) continue;
      const std::string& solver = measured.series->key.solver;
      row.values.push_back({palette.pen(solver), measured.throughput});
      if (enlist(solvers, solver) == heading.legend.size())
        heading.legend.push_back({solver, palette.pen(solver)});
    }
  }
  if (rows.size() < 2 && solvers.size() < 2) return {};
  return {{"variants", dot_plot(heading, {"log scale", abbreviated}, rows),
           "Further right is faster. The figure is that of the fastest."}};
}

}  // namespace

Charts overview_charts(const Study& study, const Palette& palette) {
  return schedules_charts(study, palette) + variants_chart(study, palette);
}

Charts speedup_chart(const Study& study, const Section& section, const Palette& palette) {
  std::vector<PlotRow> rows;
  for (const Lineup& lineup : lineups_of(section, study.threads)) {
    const Place* const place = place_of(section, lineup.solver);
    PlotRow& bars =
        rows.emplace_back(PlotRow{lineup.solver, lineup.label().substr(lineup.solver.size())});
    if (bars.note.empty() && place != nullptr) bars.note = duration(place->seconds.value) + " each";
    for (const Row* row : lineup.rows) bars.values.push_back(bar_of(*row, palette));
  }
  return speedup_bars(
      study, {chart_name(section, "speedup"), "", "Against the same variant on one thread."},
      {"Speedup on " + counted(study.threads, "thread"), name_of(*section.dataset)}, rows);
}

}  // namespace puzzlebench::reporting
