#include <fmt/format.h>

#include "puzzlebench/bench/report/batches.hpp"
#include "puzzlebench/bench/report/charts.hpp"
#include "puzzlebench/bench/report/plots.hpp"
#include "puzzlebench/bench/terminal/figures.hpp"
#include "puzzlebench/bench/terminal/lists.hpp"

namespace puzzlebench::reporting {
namespace {

/// The serial throughput and each parallel one, as multiples of the first.
BarGroup throughput_bars(const Batch& batch, const std::string& title, int threads,
                         const Palette& palette) {
  BarGroup group{title,
                 batch.sample_text(),
                 {{"serial", {}, {1}, abbreviated(batch.serial_throughput().value)}}};
  for (const Split& split : batch.splits) {
    const Row* const row = split.on(threads);
    if (row == nullptr) continue;
    const Scaling& scaling = scaling_of(*row);
    Bar& bar =
        group.bars.emplace_back(Bar{split_with_tasks(*row->series), palette.pen(batch.solver),
                                    scaling.speedup, abbreviated(row->throughput.value)});
    if (scaling.machine_speedup) bar.tick = scaling.machine_speedup->value;
  }
  return group;
}

Charts throughput_chart(const Study& study, const std::string& name, const std::string& subject,
                        const std::vector<BarGroup>& groups) {
  if (groups.empty()) return {};
  Heading heading{"Instances a second: serial, and on " + counted(study.threads, "thread"),
                  subject};
  if (study.run->has_sliced_speedups()) heading.subtitle += ", estimated from slices";
  Chart chart{name, "",
              "A bar's length is its speedup, and the line through it is the 95% interval."};
  if (groups.front().bars.back().tick) {
    heading.legend.push_back({"the hardware's limit", {}, LegendEntry::Sign::tick});
    chart.caption += " The limit is the speedup of independent copies of the solver.";
  }
  chart.svg = bar_plot(heading, {"speedup", times, false}, groups);
  return {chart};
}

/// One for each featured solver, over its data sets.
Charts throughput_charts(const Study& study, const Palette& palette) {
  Charts charts;
  const std::vector<std::vector<Batch>> solvers = featured_by_solver(study);
  for (const std::vector<Batch>& batches : solvers) {
    std::vector<BarGroup> groups;
    groups.reserve(batches.size());
    for (const Batch& batch : batches)
      groups.push_back(
          throughput_bars(batch, name_of(*batch.section->dataset), study.threads, palette));
    const std::string& solver = batches.front().solver;
    const std::string name =
        &batches == &solvers.back() ? "schedules" : "schedules-" + slug(solver);
    charts = charts + throughput_chart(study, name, solver, groups);
  }
  return charts;
}

/// The fastest solver of each data set under each schedule.
Charts projection_chart(const Study& study, const Palette& palette) {
  constexpr int kCores = 64;
  std::vector<BarGroup> groups;
  for (const Batch& batch : batches_of(study)) {
    if (place_of(*batch.section, batch.solver) != fastest_of(*batch.section)) continue;
    BarGroup group{name_of(*batch.section->dataset), batch.solver};
    for (const Split& split : batch.splits) {
      const Series& series = split.series_near(study.threads);
      if (const auto speedup = projection_at(*batch.section, series.key, kCores))
        group.bars.push_back(
            {split_with_options(series), palette.pen(batch.solver), {*speedup}, times(*speedup)});
    }
    if (!group.bars.empty()) groups.push_back(group);
  }
  if (groups.size() < 2) return {};
  return {{"projection",
           bar_plot({fmt::format("Projection for {} cores", kCores), "not measured"},
                    {"speedup", times, false}, groups),
           "Recorded tasks, replayed on simulated cores."}};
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
  return throughput_charts(study, palette) + variants_chart(study, palette) +
         projection_chart(study, palette);
}

Charts speedup_chart(const Study& study, const Section& section, const Palette& palette) {
  std::vector<BarGroup> groups;
  for (const Batch& batch : batches_of(section))
    groups.push_back(throughput_bars(batch, batch.solver, study.threads, palette));
  return throughput_chart(study, chart_name(section, "speedup"), name_of(*section.dataset), groups);
}

}  // namespace puzzlebench::reporting
