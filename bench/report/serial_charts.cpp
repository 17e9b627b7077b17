// Charts of solvers against each other, on one thread.

#include <fmt/format.h>

#include "puzzlebench/bench/measure/old_formats.hpp"
#include "puzzlebench/bench/report/contents.hpp"
#include "puzzlebench/bench/report/plots.hpp"
#include "puzzlebench/core/support/clock.hpp"

namespace puzzlebench::reporting {
namespace {

/// The fastest solvers that have a time for more than one instance.
std::vector<const Series*> series_to_draw(const DatasetFigures& figures) {
  constexpr std::size_t kMostSolvers = 8;  // There are this many colours.
  auto all = filtered(mapped(figures.ranking, &RankedSolver::series), [](const Series* series) {
    return std::ranges::count_if(series->cases, [](auto& one) { return one.seconds.has_value(); }) >
           1;
  });
  all.resize(std::min(all.size(), kMostSolvers));
  return all;
}

/// A line of each instance's time against the fraction that is no slower, and a mark at its end.
void add_cactus(Graph& graph, const std::string& label, const Pen& pen,
                std::vector<double> seconds) {
  constexpr std::size_t kMostPoints = 100;  // The line looks smooth with this many.
  std::ranges::sort(seconds);
  std::vector<Datum> data;
  const std::size_t count = std::min(seconds.size(), kMostPoints);
  for (std::size_t point = 1; point <= count; ++point) {
    const std::size_t solved = point * seconds.size() / count;
    if (seconds[solved - 1] == kUnlimited.count()) break;
    data.push_back(
        {static_cast<double>(solved) / static_cast<double>(seconds.size()), {seconds[solved - 1]}});
  }
  if (data.empty()) return;
  graph.curves.push_back({"", pen, data, Style::line});
  graph.curves.push_back({label, pen, {data.back()}});
}

Chart scatter_chart(const RunView& view, const DatasetInfo& dataset, const Series& across,
                    const Series& up) {
  constexpr std::size_t kMostMarks = 300;  // More would hide each other.
  const std::string& fastest = across.key.solver;
  const std::string& other = up.key.solver;
  Curve cloud{"", view.pen(other, Pen::Texture::pale), {}, Style::small_marks};
  std::vector<double> seconds;
  for (std::size_t at = 0; at < std::min({across.cases.size(), up.cases.size(), kMostMarks});
       ++at) {
    const Case& first = across.cases[at];
    const Case& second = up.cases[at];
    if (!first.seconds || !second.seconds || first.number != second.number) continue;
    cloud.data.push_back({*first.seconds, {*second.seconds}});
    seconds.insert(seconds.end(), {*first.seconds, *second.seconds});
  }
  const std::vector<double> ticks = round_ticks({}, seconds);
  return {chart_name(dataset, "scatter " + other),
          graph_plot({{other + " against " + fastest, name_of(dataset)},
                      {"time of " + fastest, duration, true, ticks},
                      {"time of " + other, duration, true, ticks},
                      {cloud},
                      "equal times"}),
          fmt::format("A mark for each of {}. Above the diagonal, {} is the faster.",
                      counted(cloud.data.size(), "instance"), fastest)};
}

}  // namespace

Chart variants_chart(const RunView& view) {
  Texts solvers;
  std::vector<PlotRow> rows;
  for (const DatasetFigures& figures : view.datasets) {
    if (figures.ranking.empty()) continue;
    rows.push_back({name_of(*figures.dataset), abbreviated(1 / figures.ranking[0].seconds.value)});
    for (const RankedSolver& solver : figures.ranking) {
      rows.back().marks.push_back({view.pen(solver.name()), solver.seconds.inverse()});
      solvers.push_back(solver.name());
    }
  }
  const Heading heading{"Instances a second on one thread", "", view.pen.legend(distinct(solvers))};
  return {"variants", row_plot(heading, {"log scale", abbreviated}, rows),
          "Further right is faster. The figure is that of the fastest."};
}

Chart ranking_chart(const RunView& view) {
  const std::vector<RankedSolver> ranking = rank_over(view.datasets, *view.run);
  const auto baseline =
      std::ranges::find(ranking, view.datasets.front().dataset->baseline, &RankedSolver::name);
  const bool by_baseline = view.run->baseline_requested && baseline != ranking.end();
  const std::vector<PlotRow> rows = mapped(ranking, [&](const RankedSolver& solver) {
    const Estimate ratio =
        by_baseline ? time_ratio(*baseline, solver, *view.run) : solver.versus_best;
    return PlotRow{solver.name(), times(ratio.value), {{view.pen(solver.name()), ratio}}};
  });
  const Heading heading{
      by_baseline ? "Speed against " + baseline->name() : "Time against the fastest",
      "geometric mean of " + counted(view.datasets.size(), "data set")};
  return {"ranking", row_plot(heading, {"log scale", times}, rows),
          "On one thread, with 95% intervals. The fastest is at the top."};
}

Chart times_chart(const RunView& view, const DatasetFigures& figures) {
  const std::vector<PlotRow> rows = mapped(figures.ranking, [&](const RankedSolver& one) {
    return PlotRow{one.name(), duration(one.seconds.value), {{view.pen(one.name()), one.seconds}}};
  });
  return {
      chart_name(*figures.dataset, "times"),
      row_plot({"Time for an instance", name_of(*figures.dataset)}, {"log scale", duration}, rows),
      "On one thread, with 95% intervals. Further left is faster."};
}

Chart cactus_chart(const RunView& view, const DatasetFigures& figures) {
  Graph graph{{"Instances solved within a time", name_of(*figures.dataset)},
              {"per cent of the instances that it was timed on", percent, false},
              {"time for one, log scale", duration}};
  const auto seconds = [&](const Case& one) {
    return is_lost_in_startup(one, *view.run) ? 0 : one.seconds.value_or(kUnlimited.count());
  };
  for (const Series* one : series_to_draw(figures))
    add_cactus(graph, one->key.solver, view.pen(one->key.solver), mapped(one->cases, seconds));
  if (figures.timed_alone.size() > 1) {
    const auto here = [&](const TimedInstance& one) { return one.dataset == figures.dataset; };
    add_cactus(graph, "virtual best (computed)", {.texture = Pen::Texture::hollow},
               mapped(filtered(view.matrix.instances, here), &TimedInstance::least_seconds));
  }
  return {chart_name(*figures.dataset, "cactus"), graph_plot(graph),
          "A cactus plot of the fastest solvers: lower is faster, and the mark is the worst "
          "instance. Each is solved alone."};
}

std::vector<Chart> scatter_charts(const RunView& view, const DatasetFigures& figures) {
  const std::vector<const Series*> all = series_to_draw(figures);
  if (all.empty()) return {};
  return mapped(std::span(all).subspan(1), [&](const Series* other) {
    return scatter_chart(view, *figures.dataset, *all.front(), *other);
  });
}

}  // namespace puzzlebench::reporting
