// Speedup against the grain and against cores.

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <tuple>

#include "puzzlebench/bench/report/batches.hpp"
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

std::vector<Tick> ticks_at(std::vector<double> values, std::string_view unit = "") {
  std::ranges::sort(values);
  std::vector<Tick> ticks;
  ticks.reserve(values.size());
  for (const double value : values) ticks.push_back({value, fmt::format("{:g}{}", value, unit)});
  return ticks;
}

/// A sentence for each solver whose speedups are on a sample.
std::string samples_note(const Section& section) {
  std::string note;
  for (const Batch& batch : batches_of(section)) {
    if (batch.is_sample())
      note += fmt::format(" {} was timed {}.", batch.solver, batch.sample_text());
  }
  return note;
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
    const std::string option = ", grain=" + grain;
    std::string label = split_with_options(*row.series);
    if (!grain.empty()) label.erase(label.find(option), option.size());
    const double size = grain.empty() ? 1 : std::strtod(grain.c_str(), nullptr);
    enlist(grains, size);
    curves.of(key, label, Curve::Style::marked_line).spots.push_back({size, row.scaling->speedup});
  }
  if (grains.size() < 2) return {};
  curves.graph().x.ticks = ticks_at(grains);
  return {{chart_name(section, "grain"), curves.plot(),
           "Small tasks cost more to hand out, and large ones leave threads idle at the end." +
               samples_note(section)}};
}

/// The splits that get a curve: those of the featured solvers, unless there are only a few. `best`
/// keeps only each solver's best options under a schedule.
std::vector<Split> splits_to_draw(const Study& study, const Section& section, bool best) {
  constexpr std::size_t kMostSolvers = 3;
  std::vector<Batch> batches = batches_of(section);
  std::ranges::stable_partition(batches, &Batch::is_program);  // They get the solid lines.
  std::vector<Split> splits;
  for (const Batch& batch : batches) {
    if (batches.size() > kMostSolvers && !batch.featured) continue;
    std::ranges::copy_if(batch.splits, std::back_inserter(splits), [&](const Split& split) {
      const Key& key = split.series_near(study.threads).key;
      return !best ||
             split.on(study.threads) == best_row(section, key.solver, key.split(), study.threads);
    });
  }
  return splits;
}

Curves measured_curves(const Study& study, const Heading& heading, std::span<const Split> splits,
                       const Palette& palette, Curve::Style style) {
  Curves curves({heading, {"threads"}, {"speedup"}, {}, "ideal"}, palette);
  for (const Split& split : splits) {
    const Series& series = split.series_near(study.threads);
    Curve& curve = curves.of(series.key, split_with_options(series), style);
    for (const Row* row : split.rows)
      curve.spots.push_back(
          {static_cast<double>(row->series->key.threads), scaling_of(*row).speedup});
  }
  return curves;
}

/// Puts a tick at 1 and at each number of threads that a curve has.
void add_ticks(Graph& graph) {
  std::vector<double> counts{1};
  for (const Curve& curve : graph.curves) {
    for (const Spot& spot : curve.spots) enlist(counts, spot.x);
  }
  graph.x.ticks = ticks_at(counts);
  graph.y.ticks = ticks_at(counts, "x");
}

Charts threads_chart(const Study& study, const Section& section, std::span<const Split> splits,
                     const Palette& palette) {
  // A program has no projection, so this is its only curve, even if it has just two points.
  const bool has_program = std::ranges::any_of(batches_of(section), &Batch::is_program);
  if ((study.thread_counts.size() < 2 && !has_program) || splits.empty()) return {};
  Curves curves = measured_curves(study, {"Speedup against threads", name_of(*section.dataset)},
                                  splits, palette, Curve::Style::marked_line);
  for (Curve& curve : curves.graph().curves) {
    if (curve.spots.front().x > 1) curve.spots.push_back({1, {1}});
  }
  add_ticks(curves.graph());
  const Topology& topology = study.run->machine_of(*section.dataset).topology;
  if (topology.needs_hyperthreads(study.thread_counts.back()))
    curves.graph().hyperthreads_after = topology.hyperthreads_after();
  return {{chart_name(section, "threads"), curves.plot(),
           study.run->has_sliced_speedups()
               ? "Estimated from slices, with 95% intervals."
               : "Measured, with 95% intervals. All curves of a solver are on the same instances." +
                     samples_note(section)}};
}

Charts projected_curves_chart(const Study& study, const Section& section,
                              std::span<const Split> splits, const Palette& palette) {
  Curves curves = measured_curves(
      study, {"Speedup: marks measured, lines a projection", name_of(*section.dataset)}, splits,
      palette, Curve::Style::marks);
  Graph& graph = curves.graph();
  std::uint64_t fewest_recorded = section.dataset->instances;
  for (const Split& split : splits) {
    const Series& series = *split.rows.back()->series;
    if (!series.recording || series.recording->projection.empty()) continue;
    const std::string label = split_with_options(split.series_near(study.threads));
    std::vector<Spot>& spots = curves.of(series.key, label, Curve::Style::line).spots = {{1, {1}}};
    for (const auto& [cores, speedup] : series.recording->projection)
      spots.push_back({static_cast<double>(cores), {speedup}});
    graph.projected_from = study.thread_counts.back();
    fewest_recorded = std::min(fewest_recorded, series.recording->projected_from);
  }
  if (!graph.projected_from) return {};
  add_ticks(graph);
  graph.x.title = "cores";
  std::string caption =
      "The projection is for the whole data set. It replays recorded tasks on simulated cores that "
      "never slow each other.";
  if (fewest_recorded < section.dataset->instances) {
    caption +=
        fmt::format(" It extrapolates from as few as {} of the {}.", grouped(fewest_recorded),
                    counted(section.dataset->instances, "instance"));
  }
  return {{chart_name(section, "projection"), curves.plot(), caption + samples_note(section)}};
}

}  // namespace

Charts scaling_charts(const Study& study, const Section& section, const Palette& palette) {
  const Charts grain = grain_chart(study, section, palette);
  const std::vector<Split> splits = splits_to_draw(study, section, !grain.empty());
  return (grain.empty() ? speedup_chart(study, section, palette) : grain) +
         threads_chart(study, section, splits, palette) +
         projected_curves_chart(study, section, splits, palette);
}

}  // namespace puzzlebench::reporting
