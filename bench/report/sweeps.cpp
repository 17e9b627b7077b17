#include "puzzlebench/bench/report/sweeps.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "puzzlebench/bench/report/plots.hpp"
#include "puzzlebench/bench/report/tables.hpp"
#include "puzzlebench/bench/terminal/figures.hpp"

namespace puzzlebench::reporting {
namespace {

struct Quantity {
  const char* name;
  Axis::Format format;
  Estimate (*of)(const Place&);
};

constexpr std::array<Quantity, 2> kQuantities{{
    {"Time", duration, [](const Place& place) { return place.seconds; }},
    {"Work", abbreviated,
     [](const Place& place) { return Estimate{work_per_instance(*place.series)}; }},
}};

/// A spot for each step. Its value is 0 where it is not known.
std::vector<Spot> spots_of(const Sweep& sweep, const std::string& solver,
                           const Quantity& quantity) {
  std::vector<Spot> spots;
  for (std::size_t step = 0; step < sweep.steps.size(); ++step) {
    const Place* const place = place_of(*sweep.steps[step], solver);
    Spot spot{sweep.values[step], place != nullptr ? quantity.of(*place) : Estimate{}};
    if (step > 0 && spots.back().y.value > 0 && spot.y.value > 0)
      spot.step = "×" + rounded(spot.y.value / spots.back().y.value);
    spots.push_back(spot);
  }
  return spots;
}

std::string title_of(const Sweep& sweep, const Quantity& quantity) {
  return fmt::format("{} for an instance, against {}", quantity.name, sweep.parameter);
}

}  // namespace

void tell_growth(const Sweep& sweep, Answer& answer) {
  Texts growths;
  std::optional<Highlight> least;
  double least_time = 0;
  double furthest = 0;
  for (const std::string& solver : sweep.solvers) {
    std::vector<Spot> spots = spots_of(sweep, solver, kQuantities[0]);
    std::erase_if(spots, [](const Spot& spot) { return spot.y.value <= 0; });
    if (spots.size() < 2) continue;
    const Spot& last = spots.back();
    const double growth =
        std::pow(last.y.value / spots.front().y.value, 1 / static_cast<double>(spots.size() - 1));
    growths.push_back(fmt::format("{} for {}", rounded(growth), solver));
    if (last.x < sweep.values.back()) growths.back() += fmt::format(" (up to {:g})", last.x);
    if (least && std::pair(-last.x, last.y.value) >= std::pair(-furthest, least_time)) continue;
    least = {"×" + rounded(growth),
             fmt::format("the time of {}, for a step of {}", solver, sweep.parameter)};
    furthest = last.x;
    least_time = last.y.value;
  }
  if (!least) return;
  answer.highlights.push_back(*least);
  answer.findings.push_back(
      fmt::format("As {} goes from {:g} to {:g} in {}, the average step multiplies the time by {}.",
                  sweep.parameter, sweep.values.front(), sweep.values.back(), sweep.name,
                  fmt::join(growths, ", ")));
}

std::vector<Table> sweep_tables(const Sweep& sweep) {
  std::vector<Table> tables;
  for (const Quantity& quantity : kQuantities) {
    Table table{title_of(sweep, quantity) + ": " + sweep.name, {sweep.parameter}};
    for (const double value : sweep.values) table.rows.push_back({fmt::format("{:g}", value)});
    for (const std::string& solver : sweep.solvers) {
      table.heads.insert(table.heads.end(), {solver, ""});
      for (std::size_t step = 0; const Spot& spot : spots_of(sweep, solver, quantity)) {
        Texts& row = table.rows[step];
        row.push_back(spot.y.value > 0 ? quantity.format(spot.y.value)
                                       : absence_of(*sweep.steps[step], solver));
        row.push_back(spot.step);
        ++step;
      }
    }
    table = without_empty_columns(table);
    if (table.heads.size() > 1) tables.push_back(table);
  }
  return tables;
}

std::vector<Chart> sweep_charts(const Sweep& sweep, const Palette& palette) {
  constexpr double kWide = 20;
  const bool spread =
      sweep.values.front() > 0 && sweep.values.back() > kWide * sweep.values.front();
  Axis x{sweep.parameter, nullptr, spread};
  for (const double value : sweep.values) x.ticks.push_back({value, fmt::format("{:g}", value)});
  std::vector<Chart> charts;
  for (const Quantity& quantity : kQuantities) {
    Graph graph{{title_of(sweep, quantity), sweep.name},
                x,
                {slug(quantity.name) + ", log scale", quantity.format}};
    for (const std::string& solver : sweep.solvers) {
      const Curve curve{palette.pen(solver), spots_of(sweep, solver, quantity)};
      if (std::ranges::none_of(curve.spots, [](const Spot& spot) { return spot.y.value > 0; }))
        continue;
      graph.heading.legend.push_back({solver, curve.pen, LegendEntry::Sign::marked_line});
      graph.curves.push_back(curve);
    }
    if (graph.curves.empty() || sweep.steps.size() < 2) continue;
    charts.push_back(
        {slug(fmt::format("{}-{}-against-{}", sweep.name, quantity.name, sweep.parameter)),
         graph_plot(graph),
         &quantity == kQuantities.data()
             ? "On one thread. Each step shows its growth factor, and a line ends where its "
               "solver became too slow."
             : "Each variant counts work in its own unit, so compare slopes and not heights."});
  }
  return charts;
}

}  // namespace puzzlebench::reporting
