// What the workers did, from recordings.

#include <fmt/format.h>

#include "puzzlebench/bench/report/contents.hpp"
#include "puzzlebench/bench/report/plots.hpp"

namespace puzzlebench::reporting {
namespace {

/// Consecutive spans of one worker that are drawn as one box.
struct JoinedSpans {
  TaskSpan span;
  double busy;
  bool mixed = false;  ///< Its tasks have several roots, and are too short to show apart.
};

std::vector<JoinedSpans> join_spans(const Recording& recording, double elapsed) {
  const double pixel = elapsed / Canvas::kWidth;
  const double visible = 3 * pixel;
  std::vector<JoinedSpans> all;
  for (const TaskSpan& span : recording.spans) {
    const double length = span.end - span.start;
    if (!all.empty() && all.back().span.worker == span.worker) {
      JoinedSpans& last = all.back();
      const bool same = last.span.name == span.name && last.span.first_case == span.first_case;
      const bool slivers = length < visible && (last.mixed || last.busy < visible);
      if (span.start - last.span.end < pixel && ((same && !last.mixed) || slivers)) {
        last.span.end = span.end;
        last.busy += length;
        last.mixed = last.mixed || !same;
        continue;
      }
    }
    all.push_back({span, length});
  }
  return all;
}

Panel timeline_panel(const Recording& recording, const std::string& title, const Pen& pen) {
  constexpr double kLaneHeight = 16;
  constexpr double kMostHeight = 12 * kLaneHeight;  // More workers get thinner lanes.
  double elapsed = 1e-9;
  double busy = 0;
  for (const TaskSpan& span : recording.spans) {
    elapsed = std::max(elapsed, span.end);
    busy += span.end - span.start;
  }
  const double lanes = recording.workers;
  Panel panel{title,
              fmt::format("{}, {} busy", counted(recording.instances, "instance"),
                          percent(busy / elapsed / lanes)),
              std::min(kLaneHeight * lanes, kMostHeight)};
  for (int worker = 0; worker < recording.workers; ++worker)
    panel.lanes.push_back(fmt::format("worker {}", worker));
  const Axis time{"", duration, false};
  for (const double tick : round_ticks(time, {elapsed})) {
    if (tick <= elapsed)
      panel.ticks.push_back({tick / elapsed, tick > 0 ? tick_label(time, tick) : "0"});
  }
  for (const auto& [span, worked, mixed] : join_spans(recording, elapsed)) {
    const double length = span.end - span.start;
    if (length <= 0) continue;
    const bool pale = panel.boxes.size() % 2 == 1;
    panel.boxes.push_back({{span.start / elapsed, (lanes - 0.95 - span.worker) / lanes},
                           {length / elapsed, 0.9 * std::min(worked / length, 1.0) / lanes},
                           {pen.solver, pale ? Pen::Texture::pale : Pen::Texture::solid},
                           mixed || span.tasks > 1 ? "" : span.name});
  }
  return panel;
}

Panel roots_panel(const Recording& recording, const std::string& title, const Pen& pen) {
  constexpr std::size_t kMostNamed = 16;  // Of more roots, only the first and the last have room.
  constexpr double kHeight = 56;
  double total = 0;
  double wasted = 0;
  double largest = 1;
  for (const RootCost& root : recording.roots) {
    total += static_cast<double>(root.work);
    wasted += static_cast<double>(root.wasted());
    largest = std::max(largest, static_cast<double>(root.work));
  }
  total = std::max(total, 1.0);
  Panel panel{
      title,
      fmt::format("largest {}, overhead {}", percent(largest / total), percent(wasted / total)),
      kHeight};
  const double width = 1 / static_cast<double>(recording.roots.size());
  for (double x = 0; const RootCost& root : recording.roots) {
    const double needed = static_cast<double>(root.work - root.wasted()) / largest;
    const double waste = static_cast<double>(root.wasted()) / largest;
    if (needed > 0) panel.boxes.push_back({{x + 0.1 * width, 0}, {0.8 * width, needed}, pen});
    if (waste > 0) panel.boxes.push_back({{x + 0.1 * width, needed}, {0.8 * width, waste}, {}});
    if (recording.roots.size() <= kMostNamed) {
      panel.ticks.push_back({x + width / 2, root.name.substr(root.name.find(' ') + 1)});
    } else if (&root == recording.roots.data() || &root == &recording.roots.back()) {
      panel.ticks.push_back({x + width / 2, root.name});
    }
    x += width;
  }
  return panel;
}

}  // namespace

std::vector<Chart> task_charts(const RunView& view, const DatasetFigures& figures) {
  std::vector<Chart> charts;
  for (const auto& rows :
       group_by(figures.rows, [](auto& row) { return row.key().scheduling.split(); })) {
    std::vector<Panel> timelines;
    std::vector<Panel> roots;
    std::string noun;
    Texts cases;
    for (const SeriesFigures& row : rows) {
      const std::optional<Recording>& recording = row.series->recording;
      if (!recording) continue;
      const std::string title = row.key().solver + depth_text(row.key().scheduling);
      const Pen pen = view.pen(row.key().solver);
      if (!recording->spans.empty()) timelines.push_back(timeline_panel(*recording, title, pen));
      if (recording->roots.size() < 2) continue;
      roots.push_back(roots_panel(*recording, title, pen));
      noun = recording->roots.front().name.substr(0, recording->roots.front().name.find(' '));
      cases.push_back(std::to_string(recording->roots_case));
    }
    const std::string schedule = rows.front().key().scheduling.split();
    const std::string subtitle = name_of(*figures.dataset) + ", " + schedule_text(schedule);
    const std::vector<LegendEntry> key{{"tasks (the shades alternate)", {}, Style::bar},
                                       {"idle", {.texture = Pen::Texture::faint}, Style::bar}};
    charts.push_back(
        {chart_name(*figures.dataset, "timeline " + schedule),
         panel_plot({"What each worker did, and when", subtitle, key}, timelines),
         "Time runs to the right. Idle time at the end is load imbalance. A task is "
         "labelled with its instance, or with its first branch of the search. Splitting "
         "to depth 1 makes one task for each such branch."});
    const std::vector<LegendEntry> waste{{"search overhead", {}, Style::bar}};
    charts.push_back(
        {chart_name(*figures.dataset, "roots " + schedule),
         panel_plot({"The work under each " + noun, subtitle, waste}, roots),
         "Each bar is the work under one " + noun +
             ". A grey part is search overhead: work that one thread would have pruned. "
             "A panel shows the recorded search with the most overhead, or else the most work "
             "(case " +
             listed(distinct(cases)) + "), and its percentages are of that search's work."});
  }
  return charts;
}

}  // namespace puzzlebench::reporting
