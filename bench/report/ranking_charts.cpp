// Solvers against each other.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "puzzlebench/bench/report/charts.hpp"
#include "puzzlebench/bench/report/instance_matrix.hpp"
#include "puzzlebench/bench/report/plots.hpp"
#include "puzzlebench/bench/terminal/figures.hpp"
#include "puzzlebench/bench/terminal/lists.hpp"
#include "puzzlebench/core/support/clock.hpp"

namespace puzzlebench::reporting {
namespace {

constexpr std::size_t kMostSolvers = 8;

Charts times_chart(const Section& section, const Palette& palette) {
  const Heading heading{"Time for an instance", name_of(*section.dataset)};
  std::vector<PlotRow> rows;
  for (const Place& place : section.ranking) {
    const std::string& solver = place.series->key.solver;
    rows.push_back(
        {solver, "", {{palette.pen(solver), place.seconds}}, duration(place.seconds.value)});
  }
  if (rows.size() < 2) return {};
  return {{chart_name(section, "times"), dot_plot(heading, {"log scale", duration}, rows),
           "On one thread, with 95% intervals. Further left is faster."}};
}

/// The fastest solvers that have a time for more than one instance.
std::vector<const Series*> with_cases(const Section& section) {
  std::vector<const Series*> solvers;
  for (const Place& place : section.ranking) {
    const auto known = [](const Case& one) { return one.seconds.has_value(); };
    if (std::ranges::count_if(place.series->cases, known) > 1 && solvers.size() < kMostSolvers)
      solvers.push_back(place.series);
  }
  return solvers;
}

/// An unknown time is not drawn. It counts as the least if it was lost in start-up, and otherwise
/// as the greatest.
std::vector<double> seconds_of(const Series& series, const Run& run) {
  const double unknown = run.subtracts_startup() ? 0 : kUnlimited.count();
  std::vector<double> seconds;
  seconds.reserve(series.cases.size());
  for (const Case& one : series.cases) seconds.push_back(one.seconds.value_or(unknown));
  return seconds;
}

void add_cactus(const std::string& label, const Pen& pen, std::vector<double> seconds,
                Graph& graph) {
  constexpr std::size_t kMostSpots = 100;
  std::ranges::sort(seconds);
  std::vector<Spot> spots;
  const std::size_t count = std::min(seconds.size(), kMostSpots);
  for (std::size_t spot = 1; spot <= count; ++spot) {
    const std::size_t solved = spot * seconds.size() / count;
    if (std::isinf(seconds[solved - 1])) break;
    spots.push_back(
        {static_cast<double>(solved) / static_cast<double>(seconds.size()), {seconds[solved - 1]}});
  }
  if (spots.empty()) return;
  graph.curves.push_back({pen, spots, Curve::Style::line});
  graph.curves.push_back({pen, {spots.back()}, Curve::Style::marks});
  graph.heading.legend.push_back({label, pen, LegendEntry::Sign::marked_line});
}

Charts cactus_chart(const Run& run, const Section& section, const Palette& palette) {
  Graph graph{{"Instances solved within a time", name_of(*section.dataset)},
              {"share of the instances that it was timed on", percent, false},
              {"time for one, log scale", duration}};
  for (const Series* series : with_cases(section))
    add_cactus(series->key.solver, palette.pen(series->key.solver), seconds_of(*series, run),
               graph);
  if (graph.curves.empty()) return {};
  if (const InstanceMatrix matrix = instance_matrix(run, {&section, 1});
      matrix.solvers.size() > 1) {
    std::vector<double> least(matrix.instances.size());
    std::ranges::transform(matrix.instances, least.begin(), &TimedInstance::least_seconds);
    add_cactus("virtual best (computed)", {.texture = Pen::Texture::hollow}, least, graph);
  }
  return {{chart_name(section, "cactus"), graph_plot(graph),
           fmt::format("A cactus plot{}: lower is faster, and the mark is the worst instance. Each "
                       "is solved alone.",
                       section.ranking.size() > kMostSolvers ? " of the fastest solvers" : "")}};
}

Charts scatter_chart(const Section& section, const Series& across, const Series& up,
                     const Palette& palette) {
  constexpr std::size_t kMostSpots = 300;
  Curve cloud{{palette.pen(up.key.solver).solver, Pen::Texture::pale}, {}, Curve::Style::cloud};
  std::vector<double> seconds;
  for (std::size_t index = 0; index < std::min({across.cases.size(), up.cases.size(), kMostSpots});
       ++index) {
    const Case& first = across.cases[index];
    const Case& second = up.cases[index];
    if (!first.seconds || !second.seconds || first.number != second.number) continue;
    cloud.spots.push_back({*first.seconds, {*second.seconds}});
    seconds.insert(seconds.end(), {*first.seconds, *second.seconds});
  }
  if (cloud.spots.size() < 2) return {};
  const std::vector<Tick> ticks = Scale({"", duration}, seconds, 0, 1).ticks();
  const Graph graph{{up.key.solver + " against " + across.key.solver, name_of(*section.dataset)},
                    {"time of " + across.key.solver, duration, true, ticks},
                    {"time of " + up.key.solver, duration, true, ticks},
                    {cloud},
                    "equal"};
  return {{chart_name(section, "scatter " + up.key.solver), graph_plot(graph),
           fmt::format("A mark for each of {}. Above the diagonal, {} is the faster.",
                       counted(cloud.spots.size(), "instance"), across.key.solver)}};
}

}  // namespace

Charts standings_charts(const Study& study, const Palette& palette) {
  const bool by_baseline = study.run->baseline_requested;
  std::vector<PlotRow> rows;
  for (const Standing& standing : standings_of(study)) {
    const std::optional<Estimate> ratio =
        by_baseline ? standing.versus_baseline : standing.versus_best;
    if (standing.rank == 0 || !ratio) continue;
    rows.push_back(
        {standing.solver, "", {{palette.pen(standing.solver), *ratio}}, times(ratio->value)});
  }
  if (rows.size() < 2) return {};
  const Heading heading{by_baseline ? "Speed against " + study.sections.front().dataset->baseline
                                    : "Time against the fastest",
                        "geometric mean of " + counted(study.sections.size(), "data set")};
  return {{"ranking", dot_plot(heading, {"log scale", times}, rows),
           fmt::format("On one thread, with 95% intervals. Further {} is faster.",
                       by_baseline ? "right" : "left")}};
}

Charts ranking_charts(const Study& study, const Section& section, const Palette& palette) {
  return times_chart(section, palette) + cactus_chart(*study.run, section, palette);
}

Charts scatter_charts(const Section& section, const Palette& palette) {
  const std::vector<const Series*> solvers = with_cases(section);
  Charts charts;
  for (std::size_t other = 1; other < solvers.size(); ++other)
    charts = charts + scatter_chart(section, *solvers.front(), *solvers[other], palette);
  return charts;
}

}  // namespace puzzlebench::reporting
