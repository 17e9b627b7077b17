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

/// Work is exact unless it comes from a sample.
Estimate work_estimate(const Place& place) {
  const double work = work_per_instance(*place.series);
  return place.series->sample() > 0 && work > 0 ? mean_of(work_of(*place.series)) : exactly(work);
}

constexpr std::array<Quantity, 2> kQuantities{{
    {"Time", duration, [](const Place& place) { return place.seconds; }},
    {"Work", abbreviated, work_estimate},
}};

Estimate step_factor(const Spot& from, const Spot& to) { return product(to.y, from.y.inverse()); }

/// A spot for each step. Its value is 0 where it is not known.
std::vector<Spot> spots_of(const Sweep& sweep, const std::string& solver,
                           const Quantity& quantity) {
  std::vector<Spot> spots;
  for (std::size_t step = 0; step < sweep.steps.size(); ++step) {
    const Place* const place = place_of(*sweep.steps[step], solver);
    Spot spot{sweep.values[step], place != nullptr ? quantity.of(*place) : Estimate{}};
    if (step > 0 && spots.back().y.value > 0 && spot.y.value > 0) {
      const Estimate factor = step_factor(spots.back(), spot);
      if (factor.excludes(1)) spot.step = "×" + rounded(factor.value);
    }
    spots.push_back(spot);
  }
  return spots;
}

/// The factor by which each step multiplies the time, if there is one: the steps are equal, most of
/// them clearly change the time, and none contradicts the mean of those.
std::optional<double> growth_factor(std::span<const Spot> spots) {
  constexpr double kTolerance = 1.25;  // "About 12" is fair for steps from 10 to 15.
  constexpr double kRounding = 1e-6;
  const double stride = spots[1].x - spots[0].x;
  std::vector<Estimate> factors;
  std::vector<double> clear;
  for (std::size_t at = 1; at < spots.size(); ++at) {
    if (std::abs((spots[at].x - spots[at - 1].x) / stride - 1) > kRounding) return std::nullopt;
    factors.push_back(step_factor(spots[at - 1], spots[at]));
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

/// "least at 1 (2.10 µs) and most at 4 (9.00 ms)".
std::string extremes_of(std::span<const Spot> spots) {
  const auto [least, greatest] =
      std::ranges::minmax(spots, {}, [](const Spot& spot) { return spot.y.value; });
  return fmt::format("least at {:g} ({}) and most at {:g} ({})", least.x, duration(least.y.value),
                     greatest.x, duration(greatest.y.value));
}

std::string title_of(const Sweep& sweep, const Quantity& quantity) {
  return fmt::format("{} for an instance, against {}", quantity.name, sweep.parameter);
}

Table table_of(const Sweep& sweep, std::span<const std::string> solvers, const Quantity& quantity) {
  constexpr double kUnseen = 1e-9;  // Exact figures need no interval.
  Table table{title_of(sweep, quantity) + ": " + sweep.name, {sweep.parameter}};
  for (const double value : sweep.values) table.rows.push_back({fmt::format("{:g}", value)});
  for (const std::string& solver : solvers) {
    table.heads.insert(table.heads.end(), {solver, ""});
    for (std::size_t step = 0; const Spot& spot : spots_of(sweep, solver, quantity)) {
      Texts& row = table.rows[step];
      row.push_back(spot.y.value > 0 ? quantity.format(spot.y.value) +
                                           (spot.y.margin() > kUnseen ? margin_text(spot.y) : "")
                                     : absence_of(*sweep.steps[step], solver));
      row.push_back(spot.step);
      ++step;
    }
  }
  return without_empty_columns(table);
}

Table baseline_table(const Sweep& sweep) {
  const std::string& baseline = sweep.steps.front()->dataset->baseline;
  Table table{fmt::format("Speed against {}: {}", baseline, sweep.name), {sweep.parameter}};
  std::ranges::remove_copy(sweep.solvers, std::back_inserter(table.heads), baseline);
  for (std::size_t step = 0; step < sweep.steps.size(); ++step) {
    Texts& cells = table.rows.emplace_back(Texts{fmt::format("{:g}", sweep.values[step])});
    for (const std::string& solver : std::span(table.heads).subspan(1)) {
      const Row* const row = sweep.steps[step]->serial_row(solver);
      cells.push_back(row != nullptr && row->versus_reference ? brief_factor(*row->versus_reference)
                                                              : "");
    }
  }
  return table;
}

/// Whether `one` is the faster on a data set. Nothing unless both have times that clearly differ.
std::optional<bool> is_faster(const Section& step, const std::string& one,
                              const std::string& other) {
  constexpr double kLeastLead =
      1.05;  // Over many steps and pairs, chance alone gives smaller ones.
  const Place* const first = place_of(step, one);
  const Place* const second = place_of(step, other);
  if (first == nullptr || second == nullptr) return std::nullopt;
  const Estimate ratio = paired_ratio(first->times, second->times);
  if (!ratio.excludes(1) || std::max(ratio.value, 1 / ratio.value) < kLeastLead)
    return std::nullopt;
  return ratio.value < 1;
}

struct Overtaking {
  std::size_t rank = 0;  // Of the solver that overtakes, once it has.
  std::string text;
};

void add_overtakings(const Sweep& sweep, const std::string& one, const std::string& other,
                     std::vector<Overtaking>& all) {
  std::optional<double> last_slower;
  for (std::size_t step = 0; step < sweep.steps.size(); ++step) {
    const std::optional<bool> faster = is_faster(*sweep.steps[step], one, other);
    if (!faster) continue;
    if (*faster && last_slower) {
      all.push_back({place_of(*sweep.steps[step], one)->rank,
                     fmt::format("{} overtakes {} between {:g} and {:g}", one, other, *last_slower,
                                 sweep.values[step])});
    }
    last_slower = *faster ? std::nullopt : std::optional(sweep.values[step]);
  }
}

}  // namespace

void tell_overtaking(const Sweep& sweep, Answer& answer) {
  std::vector<Overtaking> all;
  for (const std::string& one : sweep.solvers) {
    for (const std::string& other : sweep.solvers) add_overtakings(sweep, one, other, all);
  }
  if (all.empty()) return;
  std::ranges::stable_sort(all, {}, &Overtaking::rank);
  Texts texts(all.size());
  std::ranges::transform(all, texts.begin(), &Overtaking::text);
  answer.findings.push_back(
      fmt::format("In {}, as --{} rises, {}.", sweep.name, sweep.parameter, listed(texts)));
}

void tell_growth(const Sweep& sweep, Answer& answer) {
  Texts steady;
  Texts unsteady;
  for (const std::string& solver : sweep.solvers) {
    std::vector<Spot> spots = spots_of(sweep, solver, kQuantities[0]);
    std::erase_if(spots, [](const Spot& spot) { return spot.y.value <= 0; });
    if (spots.size() < 2) continue;
    const std::optional<double> growth = growth_factor(spots);
    if (!growth) {
      unsteady.push_back(fmt::format("{} takes {}", solver, extremes_of(spots)));
      continue;
    }
    const std::string range = fmt::format("from {:g} to {:g}", spots.front().x, spots.back().x);
    if (steady.empty()) {
      answer.highlights.push_back(
          {"×" + rounded(*growth),
           fmt::format("the time of {}, for each step of {} {}", solver, sweep.parameter, range)});
    }
    steady.push_back(fmt::format("{} for {} ({})", rounded(*growth), solver, range));
  }
  if (!steady.empty()) {
    answer.findings.push_back(fmt::format("In {}, each step of {} multiplies the time by about {}.",
                                          sweep.name, sweep.parameter, fmt::join(steady, ", ")));
  }
  if (!unsteady.empty()) {
    answer.findings.push_back(
        fmt::format("In {}, the steps of {} show no steady growth factor: {}.", sweep.name,
                    sweep.parameter, fmt::join(unsteady, "; ")));
  }
}

std::vector<Table> sweep_tables(const Sweep& sweep, const Run& run) {
  constexpr std::size_t kSolversOnScreen = 4;
  std::vector<Table> tables;
  if (run.baseline_requested) tables.push_back(baseline_table(sweep));
  for (const Quantity& quantity : kQuantities) {
    for (std::span rest(sweep.solvers); !rest.empty();) {
      const std::size_t count = std::min(rest.size(), kSolversOnScreen);
      const Table table = table_of(sweep, rest.first(count), quantity);
      if (table.heads.size() > 1) tables.push_back(table);
      rest = rest.subspan(count);
    }
  }
  if (!tables.empty()) {
    tables.back().remark =
        "A step has a factor where the two figures differ by more than their uncertainty, which "
        "includes that of sampling.";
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
             ? "On one thread. A step shows its factor unless noise hides it, and a line ends "
               "where its "
               "solver became too slow."
             : "Each variant counts work in its own unit, so compare slopes and not heights."});
  }
  return charts;
}

}  // namespace puzzlebench::reporting
