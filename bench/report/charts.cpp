#include <algorithm>
#include <map>

#include "puzzlebench/bench/report/plots.hpp"
#include "puzzlebench/bench/report/report.hpp"
#include "puzzlebench/bench/terminal/figures.hpp"

namespace puzzlebench {
namespace {

Chart throughput_chart(const Section& section) {
  std::vector<std::string> series{"one thread"};
  std::vector<DotRow> rows;
  for (const Place& place : section.ranking) {
    double parallel = 0;
    for (const Row& row : section.rows) {
      const Key& key = row.series->key;
      if (key.solver == place.series->key.solver && key.threads > 1)
        parallel = std::max(parallel, row.throughput.value);
    }
    rows.push_back({place.series->key.solver, {1 / place.seconds.value, parallel}});
    if (parallel > 0 && series.size() == 1) series.emplace_back("best parallel");
  }
  return {"throughput", section.title(),
          dot_plot(section.title(), "instances a second", series, rows, abbreviated)};
}

std::vector<Chart> speedup_charts(const Section& section) {
  constexpr std::size_t kMostLines = 6;
  std::vector<std::pair<Key, Line>> lines;
  for (const Row& row : section.rows) {
    if (!row.scaling) continue;
    Key key = row.series->key;
    key.threads = 0;
    if (lines.empty() || lines.back().first != key) lines.emplace_back(key, Line{});
    lines.back().second.points.emplace_back(row.series->key.threads, row.scaling->speedup);
  }
  std::erase_if(lines, [](const auto& line) { return line.second.points.back().first == 1; });

  // Too many lines for one chart are split by schedule.
  std::map<std::string, std::vector<Line>> by_title;
  for (auto& [key, line] : lines) {
    const bool together = lines.size() <= kMostLines;
    line.label = together ? key.solver + ", " + key.schedule : key.solver;
    by_title[together ? section.title() : section.title() + ": " + key.schedule].push_back(line);
  }
  std::vector<Chart> charts;
  charts.reserve(by_title.size());
  for (const auto& [title, group] : by_title)
    charts.push_back({"speedup", title, speedup_plot(title, group)});
  return charts;
}

std::vector<Chart> instance_time_charts(const Section& section) {
  std::vector<DotRow> rows;
  for (const Place& place : section.ranking) {
    if (const auto& times = place.series->instance_times) {
      rows.push_back({place.series->key.solver, {times->median, times->p99, times->worst}});
    }
  }
  if (rows.empty()) return {};
  return {
      {"instance-time", section.title(),
       dot_plot(section.title(), "time", {"median", "99th percentile", "worst"}, rows, duration)}};
}

/// A data set that one solver alone finished says less than its sample does.
bool is_outdone_by_sample(const Section& section, std::span<const Section> sections) {
  return section.ranking.size() < 2 &&
         std::ranges::any_of(
             sections,
             [&](const Section& other) {
               return other.dataset->sample_of == section.dataset->name && other.ranking.size() > 1;
             });
}

}  // namespace

std::vector<ChartGroup> charts_of(std::span<const Section> sections) {
  constexpr int kBars = 10;
  ChartGroup throughput{"Throughput", "Further right is faster. The figure is for one thread."};
  ChartGroup speedup{"Speedup against threads",
                     "Against the serial schedule on the same instances, with 95% intervals."};
  ChartGroup times{"Time per instance", "Each instance solved alone. The figure is the median."};
  ChartGroup answers{"Answers", "How the answers of each data set are spread."};
  for (const Section& section : sections) {
    if (!section.ranking.empty() && !is_outdone_by_sample(section, sections)) {
      throughput.charts.push_back(throughput_chart(section));
      std::ranges::move(instance_time_charts(section), std::back_inserter(times.charts));
    }
    std::ranges::move(speedup_charts(section), std::back_inserter(speedup.charts));
    if (section.dataset->sample_of.empty() && !section.dataset->answers.empty()) {
      answers.charts.push_back(
          {"answers", section.title(),
           bar_plot(section.title(), "answer", histogram(section.dataset->answers, kBars))});
    }
  }
  std::vector<ChartGroup> groups{throughput, speedup, times, answers};
  std::erase_if(groups, [](const ChartGroup& group) { return group.charts.empty(); });
  return groups;
}

}  // namespace puzzlebench
