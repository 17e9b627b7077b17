// Speedup against the grain and against cores.

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <tuple>

#include "puzzlebench/bench/report/charts.hpp"
#include "puzzlebench/bench/report/plots.hpp"
#include "puzzlebench/bench/terminal/figures.hpp"
#include "puzzlebench/bench/terminal/lists.hpp"

namespace puzzlebench::reporting {
namespace {

/// Speedup curves: one for each solver and label, in the texture of its label.
class Curves {
 public:
  Curves(Graph graph, const Palette& palette) : graph_(std::move(graph)), palette_(&palette) {}

  Curve& of(const Key& key, const std::string& label, Curve::Style style) {
    constexpr std::size_t kTextures = 4;
    const std::size_t index = enlist(seen_, {key.solver, label, style});
    if (index < graph_.curves.size()) return graph_.curves[index];
    enlist(solvers_, key.solver);
    const std::size_t kind = enlist(labels_, label);
    if (kind == textures_.size()) {
      textures_.push_back(texture_of(key.split()));
      for (std::size_t next = 0;
           next < kTextures && std::ranges::count(textures_, textures_.back()) > 1; ++next)
        textures_.back() = static_cast<Pen::Texture>(next);
    }
    return graph_.curves.emplace_back(
        Curve{{palette_->pen(key.solver).solver, textures_[kind]}, {}, style});
  }

  Graph& graph() { return graph_; }

  std::string plot() {
    const bool one = solvers_.size() == 1;
    if (one) graph_.heading.subtitle += ", " + solvers_.front();
    for (const std::string& solver : one ? Texts{} : solvers_)
      graph_.heading.legend.push_back({solver, palette_->pen(solver)});
    for (std::size_t kind = 0; kind < labels_.size(); ++kind) {
      const Pen pen{one ? palette_->pen(solvers_.front()).solver : std::nullopt, textures_[kind]};
      graph_.heading.legend.push_back({labels_[kind], pen, LegendEntry::Sign::marked_line});
    }
    for (Curve& curve : graph_.curves) std::ranges::stable_sort(curve.spots, {}, &Spot::x);
    return graph_plot(graph_);
  }

 private:
  Graph graph_;
  const Palette* palette_;
  std::vector<std::tuple<std::string, std::string, Curve::Style>> seen_;
  Texts solvers_;
  Texts labels_;
  std::vector<Pen::Texture> textures_;
};

std::string schedule_label(const std::string& schedule) {
  std::string label = split_text(schedule);
  std::ranges::replace(label, '+', ' ');
  return label;
}

std::vector<Tick> ticks_at(std::vector<double> values, std::string_view unit = "") {
  std::ranges::sort(values);
  std::vector<Tick> ticks;
  ticks.reserve(values.size());
  for (const double value : values) ticks.push_back({value, fmt::format("{:g}{}", value, unit)});
  return ticks;
}

Charts grain_chart(const Study& study, const Section& section, const Palette& palette) {
  Curves curves(
      {{"Speedup against grain, on " + counted(study.threads, "thread"), name_of(*section.dataset)},
       {"grain: instances in a task"},
       {"speedup", times, false}},
      palette);
  std::vector<double> grains;
  for (const Row& row : section.rows) {
    const Key& key = row.series->key;
    const std::string grain = key.option("grain");
    if (!row.scaling || key.threads != study.threads || key.split() == "auto") continue;
    const std::string option = "+grain=" + grain;
    std::string rest = key.schedule;
    if (!grain.empty()) rest.erase(rest.find(option), option.size());
    const double size = grain.empty() ? 1 : std::strtod(grain.c_str(), nullptr);
    enlist(grains, size);
    curves.of(key, schedule_label(rest), Curve::Style::marked_line)
        .spots.push_back({size, row.scaling->speedup});
  }
  if (grains.size() < 2) return {};
  curves.graph().x.ticks = ticks_at(grains);
  return {{chart_name(section, "grain"), curves.plot(),
           "Small tasks cost more to hand out, and large ones leave threads idle at the end."}};
}

/// `best` keeps only each solver's best options under a schedule.
Charts threads_chart(const Study& study, const Section& section, const Palette& palette,
                     bool best) {
  Curves curves(
      {{"Speedup against cores", name_of(*section.dataset)}, {"cores"}, {"speedup"}, {}, "ideal"},
      palette);
  std::vector<double> counts{1};
  double measured = 1;
  const bool projects = std::ranges::any_of(section.rows, [&](const Row& row) {
    return projection_at(section, row.series->key, 2).has_value();
  });
  for (const Row& row : section.rows) {
    const Key& key = row.series->key;
    const Row* const chosen =
        best ? best_row(section, key.solver, key.split(), study.threads) : &row;
    if (!row.scaling || chosen == nullptr || chosen->series->key.schedule != key.schedule) continue;
    const std::string label = schedule_label(key.schedule);
    curves.of(key, label, projects ? Curve::Style::marks : Curve::Style::marked_line)
        .spots.push_back({static_cast<double>(key.threads), row.scaling->speedup});
    enlist(counts, static_cast<double>(key.threads));
    measured = std::max<double>(measured, key.threads);
    const auto& recording = row.series->recording;
    if (!recording) continue;
    std::vector<Spot>& spots = curves.of(key, label, Curve::Style::line).spots = {{1, {1}}};
    for (const auto& [cores, speedup] : recording->projection) {
      spots.push_back({static_cast<double>(cores), {speedup}});
      enlist(counts, spots.back().x);
    }
  }
  if (counts.size() < 3) return {};
  Graph& graph = curves.graph();
  graph.x.ticks = ticks_at(counts);
  graph.y.ticks = ticks_at(counts, "x");
  if (!projects) {
    graph.heading.title = "Speedup against threads";
    graph.x.title = "threads";
    return {{chart_name(section, "threads"), curves.plot(), "Measured, with 95% intervals."}};
  }
  graph.heading.title = "Speedup: marks measured, lines a projection";
  graph.projected_from = measured;
  return {{chart_name(section, "projection"), curves.plot(),
           "The projection replays recorded tasks on simulated cores that never slow each other."}};
}

}  // namespace

Charts scaling_charts(const Study& study, const Section& section, const Palette& palette) {
  const Charts grain = grain_chart(study, section, palette);
  return (grain.empty() ? speedup_chart(study, section, palette) : grain) +
         threads_chart(study, section, palette, !grain.empty());
}

}  // namespace puzzlebench::reporting
