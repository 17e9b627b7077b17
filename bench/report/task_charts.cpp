// What the workers did, from recordings.

#include <fmt/format.h>

#include <algorithm>

#include "puzzlebench/bench/report/charts.hpp"
#include "puzzlebench/bench/report/plots.hpp"
#include "puzzlebench/bench/terminal/figures.hpp"

namespace puzzlebench::reporting {
namespace {

/// Spans of one worker that are drawn as one block.
struct Stretch {
  TaskSpan span;
  double busy;
  bool mixed = false;  ///< Its tasks have several roots, and are too short to show apart.
};

std::vector<Stretch> stretches_of(const Recording& recording, double elapsed) {
  const double pixel = elapsed / Canvas::kWidth;
  std::vector<Stretch> stretches;
  for (const TaskSpan& span : recording.spans) {
    const double length = span.end - span.start;
    if (!stretches.empty()) {
      Stretch& last = stretches.back();
      const bool same = last.span.name == span.name && last.span.first_case == span.first_case;
      const bool slivers = length < 3 * pixel && (last.mixed || last.busy < 3 * pixel);
      if (last.span.worker == span.worker && span.start - last.span.end < pixel &&
          ((same && !last.mixed) || slivers)) {
        last.span.end = span.end;
        last.busy += length;
        last.mixed = last.mixed || !same;
        continue;
      }
    }
    stretches.push_back({span, length});
  }
  return stretches;
}

Panel timeline_of(const Recording& recording, const std::string& title, const Pen& pen) {
  double elapsed = 1e-9;
  double busy = 0;
  for (const TaskSpan& span : recording.spans) {
    elapsed = std::max(elapsed, span.end);
    busy += span.end - span.start;
  }
  const double lanes = recording.workers;
  Panel panel{title,
              fmt::format("{} in {}, {} busy", counted(recording.instances, "case"),
                          duration(elapsed), percent(busy / elapsed / lanes)),
              std::min(16 * lanes, 192.0)};
  bool pale = true;
  for (const auto& [span, worked, mixed] : stretches_of(recording, elapsed)) {
    const double length = span.end - span.start;
    if (length <= 0) continue;
    pale = !pale;
    panel.blocks.push_back({{span.start / elapsed, (lanes - 0.95 - span.worker) / lanes},
                            {length / elapsed, 0.9 * std::min(worked / length, 1.0) / lanes},
                            {pen.solver, pale ? Pen::Texture::pale : Pen::Texture::solid},
                            mixed || span.tasks > 1 ? "" : span.name});
  }
  return panel;
}

Panel roots_of(const Recording& recording, const std::string& title, const Pen& pen) {
  constexpr std::size_t kMostNamed = 16;
  double total = 0;
  double wasted = 0;
  double largest = 1;
  for (const RootCost& root : recording.roots) {
    total += static_cast<double>(root.work);
    wasted += static_cast<double>(root.wasted());
    largest = std::max(largest, static_cast<double>(root.work));
  }
  total = std::max(total, 1.0);
  Panel panel{title,
              fmt::format("case {}: largest {:.1f}%, wasted {:.1f}%", recording.roots_case,
                          100 * largest / total, 100 * wasted / total),
              56};
  const double width = 1 / static_cast<double>(recording.roots.size());
  for (double x = 0; const RootCost& root : recording.roots) {
    const double needed = static_cast<double>(root.work - root.wasted()) / largest;
    const double waste = static_cast<double>(root.wasted()) / largest;
    if (needed > 0) panel.blocks.push_back({{x + 0.1 * width, 0}, {0.8 * width, needed}, pen});
    if (waste > 0) panel.blocks.push_back({{x + 0.1 * width, needed}, {0.8 * width, waste}, {}});
    const bool end = &root == recording.roots.data() || &root == &recording.roots.back();
    if (recording.roots.size() <= kMostNamed) {
      panel.ticks.push_back({x + width / 2, root.name.substr(root.name.find(' ') + 1)});
    } else if (end) {
      panel.ticks.push_back({x + width / 2, root.name});
    }
    x += width;
  }
  return panel;
}

}  // namespace

Charts task_charts(const Study& study, const Section& section, const Palette& palette) {
  Charts charts;
  for (const std::string& split : study.splits) {
    std::vector<Panel> timelines;
    std::vector<Panel> roots;
    std::string noun;
    for (const Row& row : section.rows) {
      const Key& key = row.series->key;
      const std::optional<Recording>& recording = row.series->recording;
      if (!recording || key.split() != split) continue;
      const std::string depth = key.option("depth");
      const std::string title = key.solver + (depth.empty() ? "" : ", depth " + depth);
      const Pen pen = palette.pen(key.solver);
      if (!recording->spans.empty()) timelines.push_back(timeline_of(*recording, title, pen));
      if (recording->roots.size() < 2) continue;
      roots.push_back(roots_of(*recording, title, pen));
      noun = recording->roots.front().name.substr(0, recording->roots.front().name.find(' '));
    }
    const std::string subtitle = name_of(*section.dataset) + ", " + split_text(split);
    if (!timelines.empty()) {
      charts.push_back({chart_name(section, "timeline " + split),
                        panel_plot({"What each worker did, and when", subtitle}, timelines),
                        "Each worker has a lane, and time runs to the right. Grey is idle, and "
                        "the shade changes from task to task. From an untimed pass."});
    }
    if (roots.empty()) continue;
    charts.push_back(
        {chart_name(section, "roots " + split),
         panel_plot({"The work under each " + noun,
                     subtitle,
                     {{"wasted: the bound came late", {}, LegendEntry::Sign::bar}}},
                    roots),
         "For the costliest instance recorded, in the order of the search. One thread would "
         "have known a better answer sooner, and been spared the wasted part."});
  }
  return charts;
}

}  // namespace puzzlebench::reporting
