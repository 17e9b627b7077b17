#include "puzzlebench/bench/report/history.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "puzzlebench/bench/report/charts.hpp"
#include "puzzlebench/bench/report/plots.hpp"
#include "puzzlebench/bench/report/tables.hpp"
#include "puzzlebench/bench/report/tracks.hpp"
#include "puzzlebench/bench/terminal/figures.hpp"
#include "puzzlebench/bench/terminal/lists.hpp"

namespace puzzlebench::reporting {
namespace {

struct RunName {
  std::string number;
  std::string fact;  ///< The one that differs most between the runs, if any does.

  [[nodiscard]] std::string full() const {
    return fact.empty() ? number : number + " (" + fact + ')';
  }
};
using RunNames = std::vector<RunName>;

RunNames names_of(std::span<const Run> runs) {
  constexpr std::array kFacts{&Machine::commit, &Machine::target, &Machine::host, &Machine::cpu,
                              &Machine::compiler};
  const auto variety = [&](std::string Machine::* fact) {
    Texts values;
    for (const Run& run : runs) enlist(values, run.machine.*fact);
    return values.size();
  };
  const auto fact = std::ranges::max(kFacts, {}, variety);
  const bool differs = variety(fact) > 1;
  RunNames names;
  for (const Run& run : runs)
    names.push_back({fmt::format("run {}", names.size() + 1), differs ? run.machine.*fact : ""});
  return names;
}

/// A row for each run, and a mark for each solver on one thread.
Charts runs_chart(const RunNames& names, const Palette& palette, const std::vector<Track>& tracks,
                  Chart chart, Heading heading, Axis::Format format) {
  std::vector<PlotRow> rows;
  for (const auto& [number, fact] : names) rows.push_back({number, fact});
  std::size_t marks = 0;
  for (const Track& track : tracks) {
    if (!track.key.serial()) continue;
    const Pen pen = palette.pen(track.key.solver);
    heading.legend.push_back({track.key.solver, pen});
    for (std::size_t run = 0; run < rows.size(); ++run) {
      if (track.rates[run].value <= 0) continue;
      rows[run].values.push_back({pen, track.rates[run]});
      rows[run].figure = rows[run].values.size() == 1 ? format(track.rates[run].value) : "";
      ++marks;
    }
  }
  if (marks < 2) return {};
  chart.svg = dot_plot(heading, {"log scale", format}, rows);
  return {chart};
}

std::string rate_cell(const Track& track, std::size_t run) {
  const double rate = track.rates[run].value;
  if (rate <= 0) return track.failures[run];
  std::string cell = abbreviated(rate);
  if (track.samples[run] > 0) cell += " on a sample of " + grouped(track.samples[run]);
  return track.gain(run) > 0 ? fmt::format("{} ({})", cell, times(track.gain(run))) : cell;
}

Part part_of(const RunNames& names, const Palette& palette, const TrackedSet& set) {
  const std::string name = name_of(*set.dataset);
  Texts heads;
  for (const RunName& run : names) heads.push_back(run.full());
  Table serial{"Instances a second, and against the first run that has them",
               Texts{"solver"} + heads};
  Table parallel{serial.title, Texts{"solver", "schedule", "threads"} + heads, 2};
  for (const Track& track : set.tracks) {
    const Key& key = track.key;
    Texts row{key.solver};
    if (!key.serial()) row = row + Texts{key.schedule, std::to_string(key.threads)};
    for (std::size_t run = 0; run < names.size(); ++run) row.push_back(rate_cell(track, run));
    (key.serial() ? serial : parallel).rows.push_back(row);
  }
  Part part{.heading = name,
            .paragraphs = {counted(set.dataset->instances, "instance") + '.'},
            .charts = runs_chart(names, palette, set.tracks,
                                 {slug(name) + "-runs", "", "Further right is faster."},
                                 {"Instances a second on one thread", name}, abbreviated),
            .tables = {serial}};
  if (!parallel.rows.empty()) part.folds = {{.heading = "In parallel", .tables = {parallel}}};
  return part;
}

/// The solvers that changed most come first.
Answer answer_from(const RunNames& names, std::vector<Track> means) {
  constexpr std::size_t kMostHighlights = 3;
  if (means.empty()) return {"These runs have no solver and data set in common"};
  const auto extremes = [](const Track& mean) {
    return std::ranges::minmax_element(mean.rates, {}, &Estimate::value);
  };
  const auto spread = [&](const Track& mean) {
    return extremes(mean).max->value / extremes(mean).min->value;
  };
  std::ranges::stable_sort(means, std::greater{}, spread);
  Answer answer{.advice =
                    "Each run was measured by itself, so these ratios include the drift of "
                    "the machine. To settle a small difference, give diff the two builds."};
  for (const Track& mean : means) {
    const RunName& best = names[extremes(mean).max - mean.rates.begin()];
    const RunName& worst = names[extremes(mean).min - mean.rates.begin()];
    const std::string factor = times(spread(mean));
    if (answer.headline.empty())
      answer.headline = fmt::format("“{}” is {} as fast in {} as in {}", mean.key.solver, factor,
                                    best.number, worst.number);
    answer.findings.push_back(fmt::format("{} is fastest in {}, {} as fast as in {}.",
                                          mean.key.solver, best.full(), factor, worst.full()));
    if (answer.highlights.size() < kMostHighlights)
      answer.highlights.push_back({factor, mean.key.solver + ", best run against worst"});
  }
  return answer;
}

}  // namespace

Report side_by_side(std::span<const Run> runs, const Palette& palette) {
  const RunNames names = names_of(runs);
  const std::vector<TrackedSet> sets = tracked_sets(runs);
  const std::vector<Track> means = mean_gains(sets);
  Report report{"puzzlebench: runs compared", answer_from(names, means)};
  Table table{"In order of date",
              {"run", "date", "host", "CPU", "instruction set", "commit", "compiler"},
              7};
  Part commands{"Commands"};
  for (std::size_t number = 0; const Run& run : runs) {
    const Machine& machine = run.machine;
    commands.exhibits.push_back({names[number++].full(), run.command});
    table.rows.push_back({std::to_string(number), machine.date, machine.host, machine.cpu,
                          machine.target, machine.commit, machine.compiler});
    if (run.shards.size() > 1) {
      commands.tables.push_back(machine_table(run));
      commands.tables.back().title += fmt::format(" in run {}", number);
    }
    for (const std::string& warning : warnings_for(run))
      report.warnings.push_back(fmt::format("Run {}: {}", number, warning));
  }
  report.parts = {
      {.heading = "The runs",
       .charts = runs_chart(names, palette, means,
                            {"runs", "", "The geometric mean of the data sets that all runs have."},
                            {"Speed on one thread, against the first run"}, times),
       .tables = {table},
       .folds = {commands}}};
  for (const TrackedSet& set : sets) report.parts.push_back(part_of(names, palette, set));
  return report;
}

}  // namespace puzzlebench::reporting
