// Charts of measured speedups, and of projected ones.

#include <fmt/format.h>

#include <cmath>

#include "puzzlebench/bench/report/contents.hpp"
#include "puzzlebench/bench/report/plots.hpp"

namespace puzzlebench::reporting {
namespace {

constexpr const char* kSimulated =
    "This is a simulation: recorded tasks are replayed on cores that never slow each other.";

/// For each batch, its serial throughput and each parallel one, as multiples of the first.
Chart throughput_bars(const RunView& view, const std::string& name, const Batches& batches,
                      bool of_one_solver) {
  std::vector<PlotRow> rows;
  for (const Batch& batch : batches) {
    const DatasetInfo& dataset = *batch.figures->dataset;
    const double serial = scaling_of(batch.first_row()).serial_throughput.value;
    rows.push_back({.label = of_one_solver ? name_of(dataset) : batch.solver,
                    .figure = sample_text(batch.first_row(), dataset),
                    .is_title = true});
    rows.push_back({"serial", abbreviated(serial), {{Pen{}, {1}}}});
    for (const SpeedupCurve& curve : batch.curves) {
      const Scaling& scaling = scaling_of(*curve.main);
      if (curve.main->key().threads != view.threads) continue;
      rows.push_back({schedule_label(*curve.main->series),
                      abbreviated(curve.main->throughput.value),
                      {{view.pen(batch.solver), scaling.speedup}}});
      if (scaling.hardware_limit) rows.back().limit = scaling.hardware_limit->value;
    }
  }
  Heading heading{"Instances a second: serial, and on " + counted(view.threads, "thread"),
                  of_one_solver ? batches[0].solver : name_of(*batches[0].figures->dataset)};
  if (std::ranges::any_of(rows, [](const PlotRow& row) { return row.limit.has_value(); }))
    heading.legend = {{"the hardware's limit: independent copies", {}, Style::tick}};
  return {name, row_plot(heading, {"speedup", times, false}, rows),
          "A bar's length is its measured speedup, and the line through it is the 95% interval."};
}

/// A solver's curves have its colour, and take the textures in turn.
Curve curve_for(const RunView& view, const SeriesFigures& row, std::size_t index) {
  constexpr std::size_t kLineTextures = 4;
  const std::string& solver = row.key().solver;
  return {solver + ", " + schedule_name(*row.series),
          view.pen(solver, static_cast<Pen::Texture>(index % kLineTextures))};
}

/// A solver's curves, in groups that differ only in their grain.
std::vector<std::vector<SpeedupCurve>> by_schedule(const Batch& batch) {
  return group_by(batch.curves, [](const SpeedupCurve& curve) {
    Scheduling any_grain = curve.main->key().scheduling;
    any_grain.chunking.grain = 1;
    return any_grain;
  });
}

/// A graph of speedups with a tick at each x that its curves have.
Graph speedup_graph(const Heading& heading, const std::string& x_title, std::vector<Curve> curves) {
  std::vector<double> xs;
  for (Curve& curve : curves) {
    std::ranges::stable_sort(curve.data, {}, &Datum::x);
    xs = distinct(xs + mapped(curve.data, &Datum::x));
  }
  std::ranges::sort(xs);
  return {heading, {x_title, plain_number, true, xs}, {"speedup", times, false}, curves};
}

/// A sentence for each solver that was not timed on the whole data set.
std::string samples_note(const Batches& batches) {
  std::string note;
  for (const Batch& batch : batches) {
    const std::string sample = sample_text(batch.first_row(), *batch.figures->dataset);
    if (!sample.empty()) note += fmt::format(" {}: {}.", batch.solver, sample);
  }
  return note;
}

Chart grain_chart(const RunView& view, const Batches& batches) {
  const DatasetInfo& dataset = *batches.front().figures->dataset;
  std::vector<Curve> curves;
  for (const Batch& batch : batches) {
    for (std::size_t index = 0; const auto& grains : by_schedule(batch)) {
      if (grains.size() < 2) continue;
      curves.push_back(curve_for(view, *grains.front().main, index++));
      for (const SpeedupCurve& one : grains) {
        if (one.main->key().threads != view.threads) continue;
        const auto grain = static_cast<double>(one.main->key().scheduling.chunking.grain);
        curves.back().data.push_back({grain, scaling_of(*one.main).speedup});
      }
    }
  }
  const Heading heading{"Speedup against grain, on " + counted(view.threads, "thread"),
                        name_of(dataset)};
  return {chart_name(dataset, "grain"),
          graph_plot(speedup_graph(heading, "grain: instances in a task", curves)),
          "Small tasks cost more to hand out, and large ones cause load imbalance." +
              samples_note(batches)};
}

/// Calls `add` with the best grain of each schedule, and a curve of its measured speedups.
void for_each_measured_curve(const RunView& view, const Batches& batches, const auto& add) {
  constexpr std::size_t kMostSolvers = 3;  // Among more, only the featured ones can be followed.
  for (const Batch& batch : batches) {
    if (batches.size() > kMostSolvers && !batch.featured) continue;
    for (std::size_t index = 0; const auto& grains : by_schedule(batch)) {
      const SpeedupCurve best = std::ranges::max(
          grains, {}, [](const SpeedupCurve& one) { return scaling_of(*one.main).speedup.value; });
      Curve curve = curve_for(view, *best.main, index++);
      if (best.rows.front()->key().threads > 1) curve.data = {{1, {1}}};
      for (const SeriesFigures* row : best.rows)
        curve.data.push_back({static_cast<double>(row->key().threads), scaling_of(*row).speedup});
      add(*best.main, curve);
    }
  }
}

/// Both axes are logarithmic and have the same ticks, so the ideal speedup is the diagonal.
Graph scaling_graph(const Heading& heading, const std::string& x_title, std::vector<Curve> curves) {
  Graph graph = speedup_graph(heading, x_title, std::move(curves));
  graph.y = {"speedup", times, true, graph.x.ticks};
  graph.diagonal = "ideal speedup";
  for (const Curve& curve : graph.curves) {
    for (const Datum& datum : curve.data) {
      std::vector<double>& ticks = graph.y.ticks;
      if (datum.y.value > 0 && datum.y.value < ticks.front())
        ticks.insert(ticks.begin(), std::exp2(std::floor(std::log2(datum.y.value))));
      if (datum.y.value > ticks.back()) ticks.push_back(datum.y.value);
    }
  }
  return graph;
}

Chart threads_chart(const RunView& view, const Batches& batches) {
  // A program has no projection, so this is its only curve, even if it has just two points.
  if (view.thread_counts.size() < 2 && std::ranges::none_of(batches, &Batch::is_program)) return {};
  const DatasetInfo& dataset = *batches.front().figures->dataset;
  std::vector<Curve> curves;
  for_each_measured_curve(
      view, batches, [&](const SeriesFigures&, const Curve& curve) { curves.push_back(curve); });
  const std::string kind = batches.back().first_row().key().scheduling.weak ? ", weak" : ", strong";
  Graph graph = scaling_graph({"Speedup against threads", name_of(dataset) + kind + " scaling"},
                              "threads", curves);
  const std::optional<int> cores = view.run->machine_of(dataset).topology.hyperthreads_after();
  if (cores && *cores < view.thread_counts.back() && !curves.empty()) {
    const auto x = static_cast<double>(*cores);
    graph.curves.push_back({"hyperthreads begin",
                            {.texture = Pen::Texture::hollow},
                            {{x, {graph.y.ticks.front()}}, {x, {graph.y.ticks.back()}}},
                            Style::line});
  }
  return {chart_name(dataset, "threads"), graph_plot(graph),
          "Measured, with 95% intervals. By Amdahl's law, any serial work bends a curve away from "
          "the ideal." +
              samples_note(batches)};
}

}  // namespace

std::vector<Chart> schedules_charts(const RunView& view) {
  const std::vector<Batches> solvers = view.featured_by_solver();
  return mapped(solvers, [&](const Batches& own) {
    const bool last = &own == &solvers.back();
    return throughput_bars(view, last ? "schedules" : "schedules-" + slug(own[0].solver), own,
                           true);
  });
}

std::vector<Chart> scaling_charts(const RunView& view, const Batches& batches) {
  Chart first = grain_chart(view, batches);
  if (first.svg.empty())
    first =
        throughput_bars(view, chart_name(*batches[0].figures->dataset, "speedup"), batches, false);
  return {first, threads_chart(view, batches)};
}

Chart projection_bars(const RunView& view) {
  constexpr int kCores = 64;  // A node of a cluster has about this many.
  std::vector<PlotRow> rows;
  for (const Batch& batch : filtered(view.batches, &Batch::is_fastest)) {
    rows.push_back(
        {.label = name_of(*batch.figures->dataset), .figure = batch.solver, .is_title = true});
    for (const SpeedupCurve& curve : batch.curves) {
      if (const std::optional<double> speedup = curve.main->projected_speedup(kCores)) {
        rows.push_back({schedule_name(*curve.main->series),
                        times(*speedup),
                        {{view.pen(batch.solver, Pen::Texture::hollow), {*speedup}}}});
      }
    }
    if (rows.back().is_title) rows.pop_back();
  }
  const Heading heading{fmt::format("Projected speedup on {} cores", kCores),
                        "simulated, not measured"};
  return {"projection", row_plot(heading, {"speedup", times, false}, rows), kSimulated};
}

Chart projection_curves(const RunView& view, const Batches& batches) {
  const DatasetInfo& dataset = *batches.front().figures->dataset;
  std::vector<Curve> curves;
  std::uint64_t fewest_replayed = dataset.instances;
  for_each_measured_curve(view, batches, [&](const SeriesFigures& row, const Curve& measured) {
    if (row.recording == nullptr || row.recording->projection.empty()) return;
    curves.push_back({"", measured.pen, measured.data, Style::marks});
    curves.push_back({measured.label, measured.pen, {{1, {1}}}, Style::line});
    for (const auto& [cores, speedup] : row.recording->projection)
      curves.back().data.push_back({static_cast<double>(cores), {speedup}});
    fewest_replayed = std::min(fewest_replayed, row.recording->projected_from);
  });
  const Heading heading{"Projected speedup: the lines are simulated",
                        name_of(dataset) + "; only the marks are measured"};
  return {chart_name(dataset, "projection"), graph_plot(scaling_graph(heading, "cores", curves)),
          fmt::format(
              "{} Each line is for all {}, and is estimated from a replay of at least {}. A line "
              "flattens once the cores outnumber the tasks, or at the limit that the critical path "
              "sets.{}",
              kSimulated, counted(dataset.instances, "instance"), grouped(fewest_replayed),
              samples_note(batches))};
}

}  // namespace puzzlebench::reporting
