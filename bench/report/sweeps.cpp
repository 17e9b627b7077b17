// How time and work grow along a parameter sweep.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

#include "puzzlebench/bench/report/contents.hpp"
#include "puzzlebench/bench/report/plots.hpp"

namespace puzzlebench::reporting {
namespace {

struct Quantity {
  const char* name;
  Format format;
  Estimate (*of)(const RankedSolver&);
  const char* caption;
};

/// Work is exact unless it comes from a sample.
Estimate work_estimate(const RankedSolver& solver) {
  const double work = work_per_instance(*solver.series);
  return solver.series->sample() > 0 && work > 0 ? mean_of(work_of(*solver.series)) : exactly(work);
}

constexpr Quantity kTime{"Time", duration, [](const RankedSolver& one) { return one.seconds; },
                         "On one thread. A line ends where its solver became too slow."};
constexpr Quantity kWork{
    "Work", abbreviated, work_estimate,
    "Each variant counts work in its own unit, so compare slopes and not heights."};

Estimate step_factor(const Datum& from, const Datum& to) { return product(to.y, from.y.inverse()); }

/// A datum for each step. Its value is 0 where it is not known.
std::vector<Datum> data_along(const Sweep& sweep, const std::string& solver,
                              const Quantity& quantity) {
  std::vector<Datum> data;
  for (std::size_t step = 0; step < sweep.steps.size(); ++step) {
    const RankedSolver* const ranked = sweep.steps[step]->ranked(solver);
    Datum datum{sweep.values[step], ranked != nullptr ? quantity.of(*ranked) : Estimate{}};
    if (step > 0 && data.back().y.value > 0 && datum.y.value > 0) {
      const Estimate factor = step_factor(data.back(), datum);
      if (factor.excludes(1)) datum.step = "×" + rounded(factor.value);
    }
    data.push_back(datum);
  }
  return data;
}

/// The factor by which each step multiplies the time, if there is one: the steps are equal, most of
/// them clearly change the time, and none contradicts the mean of those.
std::optional<double> growth_factor(std::span<const Datum> data) {
  constexpr double kTolerance = 1.25;  // "About 12" is fair for steps from 10 to 15.
  constexpr double kRounding = 1e-6;   // Steps such as 0.1 are not exactly equal.
  std::vector<Estimate> factors;
  std::vector<double> clear;
  for (std::size_t at = 1; at < data.size(); ++at) {
    const double stride = (data[at].x - data[at - 1].x) / (data[1].x - data[0].x);
    if (std::abs(stride - 1) > kRounding) return std::nullopt;
    factors.push_back(step_factor(data[at - 1], data[at]));
    if (factors.back().excludes(1)) clear.push_back(factors.back().value);
  }
  if (clear.size() < 2 || 2 * clear.size() <= factors.size()) return std::nullopt;
  const double growth = geometric_mean(clear).value;
  const auto contradicts = [&](const Estimate& factor) {
    const bool other_way = growth > 1 ? factor.high <= 1 : factor.low >= 1;
    const bool far = std::abs(std::log(factor.value / growth)) > std::log(kTolerance);
    return other_way || (far && (growth < factor.low || growth > factor.high));
  };
  return std::ranges::any_of(factors, contradicts) ? std::nullopt : std::optional(growth);
}

/// Each point at which `one` goes from clearly slower than `other` to clearly faster.
Texts overtakings(const Run& run, const Sweep& sweep, const std::string& one,
                  const std::string& other) {
  constexpr double kLeastLead = 1.05;  // Over many steps and pairs, chance gives smaller leads.
  Texts found;
  std::optional<double> last_slower;
  for (std::size_t step = 0; step < sweep.steps.size(); ++step) {
    const RankedSolver* const own = sweep.steps[step]->ranked(one);
    const RankedSolver* const rival = sweep.steps[step]->ranked(other);
    if (own == nullptr || rival == nullptr) continue;
    const Estimate ratio = time_ratio(*own, *rival, run);
    if (!ratio.excludes(1) || std::max(ratio.value, 1 / ratio.value) < kLeastLead) continue;
    if (ratio.value < 1 && last_slower) {
      found.push_back(fmt::format("{} overtakes {} between {:g} and {:g}", one, other, *last_slower,
                                  sweep.values[step]));
    }
    last_slower = ratio.value < 1 ? std::nullopt : std::optional(sweep.values[step]);
  }
  return found;
}

/// A table with a row for each step, to which columns can be added.
Table steps_table(const Sweep& sweep, const std::string& title) {
  return {title + ": " + sweep.name, {sweep.parameter}, 1, mapped(sweep.values, [](double value) {
            return Texts{plain_number(value)};
          })};
}

Table baseline_table(const Sweep& sweep) {
  const std::string& baseline = sweep.steps.front()->dataset->baseline;
  Table table = steps_table(sweep, "Speed against " + baseline);
  for (const std::string& solver : sweep.solvers) {
    if (solver == baseline) continue;
    table.heads.push_back(solver);
    for (std::size_t step = 0; step < sweep.steps.size(); ++step) {
      const SeriesFigures* const row = sweep.steps[step]->serial_row(solver);
      table.rows[step].push_back(row != nullptr ? estimate_text(row->versus_baseline) : "");
    }
  }
  return table;
}

void add_quantity(const RunView& view, const Sweep& sweep, const Quantity& quantity,
                  Chapter& chapter) {
  constexpr std::size_t kSolversInTable = 4;  // More would not fit a terminal.
  constexpr double kWideRange = 20;           // A linear axis would crowd the smaller values.
  const std::string title =
      fmt::format("{} for an instance, against {}", quantity.name, sweep.parameter);
  const bool wide = sweep.values[0] > 0 && sweep.values.back() > kWideRange * sweep.values[0];
  Graph graph{{title, sweep.name},
              {sweep.parameter, plain_number, wide, sweep.values},
              {slug(quantity.name) + ", log scale", quantity.format}};
  for (const std::string& solver : sweep.solvers) {
    const std::vector<Datum> data = data_along(sweep, solver, quantity);
    Texts cells;
    for (const Datum& datum : data) {
      cells.push_back(datum.y.value > 0 ? estimate_text(datum.y, quantity.format)
                                        : absence_of(*sweep.steps[cells.size()], solver));
    }
    if (std::ranges::all_of(cells, &std::string::empty)) continue;  // A program counts no work.
    if (graph.curves.size() % kSolversInTable == 0)
      chapter.tables.push_back(steps_table(sweep, title));
    graph.curves.push_back({solver, view.pen(solver), data});
    Table& table = chapter.tables.back();
    table.heads.insert(table.heads.end(), {solver, ""});
    for (std::size_t step = 0; step < data.size(); ++step)
      table.rows[step].insert(table.rows[step].end(), {cells[step], data[step].step});
  }
  if (sweep.steps.size() < 2) return;
  chapter.charts.push_back(
      {slug(fmt::format("{}-{}-against-{}", sweep.name, quantity.name, sweep.parameter)),
       graph_plot(graph), quantity.caption});
}

}  // namespace

Texts sweep_findings(const Run& run, const Sweep& sweep) {
  Texts growths;
  Texts overtaken;
  // The winners at the last step come first, since a long list is cut short.
  const Texts solvers = mapped(sweep.steps.back()->ranking, &RankedSolver::name) + sweep.solvers;
  for (const std::string& solver : distinct(solvers)) {
    const std::vector<Datum> data = filtered(data_along(sweep, solver, kTime),
                                             [](const Datum& one) { return one.y.value > 0; });
    if (const std::optional<double> growth = growth_factor(data)) {
      growths.push_back(fmt::format("{} for {} (from {:g} to {:g})", rounded(*growth), solver,
                                    data.front().x, data.back().x));
    }
    for (const std::string& other : sweep.solvers)
      overtaken = overtaken + overtakings(run, sweep, solver, other);
  }
  Texts findings;
  if (!growths.empty()) {
    findings.push_back(fmt::format("In {}, each step of {} multiplies the time by about {}.",
                                   sweep.name, sweep.parameter, fmt::join(growths, ", ")));
  }
  if (!overtaken.empty()) {
    findings.push_back(
        fmt::format("In {}, as --{} rises, {}.", sweep.name, sweep.parameter, listed(overtaken)));
  }
  return findings;
}

Chapter sweep_chapter(const RunView& view, const Sweep& sweep) {
  Chapter chapter{.heading = sweep.name + " against " + sweep.parameter,
                  .notes = {"× gives a step's factor, where its two figures differ by more than "
                            "their uncertainty, which includes that of sampling."}};
  if (view.run->baseline_requested) chapter.tables.push_back(baseline_table(sweep));
  for (const Quantity& quantity : {kTime, kWork}) add_quantity(view, sweep, quantity, chapter);
  return chapter;
}

}  // namespace puzzlebench::reporting
