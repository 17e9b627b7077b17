#include "puzzlebench/bench/report/report.hpp"

#include <fmt/format.h>

#include <set>

#include "puzzlebench/bench/terminal/figures.hpp"
#include "puzzlebench/bench/terminal/lists.hpp"
#include "puzzlebench/core/text/unicode.hpp"

namespace puzzlebench {
namespace {

constexpr const char* kIntervals =
    "Figures are geometric means of the repetitions, with 95% intervals in brackets. A ratio is "
    "always taken on the same instances.";
constexpr const char* kScalingLegend =
    "Serial fraction is Karp and Flatt's. Busy is each worker's share of the time spent in tasks. "
    "Ceiling is total work over the longest task: a bound on the speedup, not a measurement of it. "
    "Both come from a separate, instrumented pass.";
constexpr const char* kRankingLegend =
    "Solvers that cannot be told apart from the first of a rank share it, marked =. A program's "
    "start-up, for each launch, is taken out of its times; ≤ marks one whose solving is lost in "
    "it. Median, p99 and worst come from solving each instance alone, which is slower for a "
    "variant that puts several in one vector.";

Table machine_table(const Run& run) {
  const Machine& machine = run.machine;
  return {.title = "Machine and build",
          .heads = {"what", "value"},
          .text_columns = 2,
          .rows = {{"date", machine.date},
                   {"CPU", machine.cpu},
                   {"usable cores", fmt::format("{} of {}", machine.usable_cores, machine.cpus)},
                   {"instruction set", machine.target},
                   {"puzzlebench", machine.version + ", commit " + machine.commit},
                   {"compiler", machine.compiler + " " + machine.flags},
                   {"repetitions", std::to_string(run.repetitions)}}};
}

Table datasets_table(const Run& run) {
  constexpr std::size_t kDigits = 16;
  Table table{"Data sets", {"puzzle", "name", "SHA-256 starts", "instances"}, 3};
  for (const DatasetInfo& dataset : run.datasets) {
    table.rows.push_back({dataset.puzzle, dataset.name, dataset.sha256.substr(0, kDigits),
                          grouped(dataset.instances)});
  }
  return table;
}

/// The first wrong configuration of each solver, with its instance or its standard error.
std::vector<Exhibit> disagreements_in(const Run& run) {
  std::vector<Exhibit> exhibits;
  std::set<std::string> shown;
  for (const Series& series : run.series) {
    const Key& key = series.key;
    if (!series.failure || !series.wrong() || !shown.insert(key.puzzle + '/' + key.solver).second)
      continue;
    const std::vector<std::string> lines =
        lines_of(fmt::format("{} on {}: {}", key.solver, key.dataset, series.failure->message));
    Exhibit& exhibit = exhibits.emplace_back(Exhibit{lines.front()});
    for (const std::string& line : std::span(lines).subspan(1))
      exhibit.text += printable(line) + '\n';
  }
  return exhibits;
}

}  // namespace

Report make_report(const Run& run) {
  const std::vector<Section> sections = analyse(run);
  Report report{
      .title = run.ranks ? "puzzlebench: solvers compared" : "puzzlebench: serial against parallel",
      .findings = findings_of(run, sections),
      .warnings = warnings_for(run),
      .disagreements = disagreements_in(run),
      .charts = charts_of(sections),
      .legend = {kIntervals, run.ranks ? kRankingLegend : kScalingLegend},
      .machine = machine_table(run),
      .datasets = datasets_table(run),
      .command = printable(run.command)};
  for (const Section& section : sections) {
    report.results.push_back(run.ranks ? ranking_table(section) : throughput_table(section));
    if (Table scaling = scaling_table(section); !scaling.rows.empty())
      report.results.push_back(std::move(scaling));
  }
  return report;
}

std::string to_text(const Report& report) {
  std::string text;
  for (const Table& table : report.results) text += to_text(table) + '\n';
  for (const std::string& remark : report.legend) text += wrapped(remark);
  for (const Exhibit& exhibit : report.disagreements)
    text += '\n' + wrapped(exhibit.caption) + exhibit.text;
  text += '\n';
  for (const std::string& finding : report.findings) text += wrapped("* " + finding, "  ");
  return text;
}

}  // namespace puzzlebench
