// The tables of parallel configurations.

#include <fmt/format.h>

#include "puzzlebench/bench/report/contents.hpp"

namespace puzzlebench::reporting {
namespace {

/// "bricks-sparse, 2,000 instances" or "bricks-sparse, on 48 of 2,000 instances".
std::string instances_of(const Batch& batch) {
  const DatasetInfo& dataset = *batch.figures->dataset;
  const std::string sample = sample_text(batch.first_row(), dataset);
  return name_of(dataset) + ", " +
         (sample.empty() ? counted(dataset.instances, "instance") : sample);
}

std::string serial_fraction_text(const Scaling& scaling) {
  return scaling.serial_fraction ? fmt::format("{:.3f}", *scaling.serial_fraction) : "";
}

Cells curve_cells(const RunView& view, const SpeedupCurve& curve) {
  // A terminal has room for this many thread counts, and for the throughput beside fewer.
  constexpr std::size_t kMostCounts = 5;
  constexpr std::size_t kMostBesideThroughput = 3;
  std::vector<int> counts = view.thread_counts;
  while (counts.size() > kMostCounts)
    counts.erase(counts.begin() + (counts.front() == view.threads ? 1 : 0));

  Cells cells{{"split", schedule_label(*curve.main->series)}};
  for (const int threads : counts) {
    const bool is_main = threads == view.threads;
    Cell& cell = cells.emplace_back(Cell{is_main ? counted(threads, "thread") : grouped(threads)});
    if (view.run->machine.topology.needs_hyperthreads(threads)) cell.head += '*';
    for (const SeriesFigures* row : curve.rows) {
      const Estimate& speedup = scaling_of(*row).speedup;
      if (row->key().threads == threads)
        cell.text = is_main ? estimate_text(speedup) : rounded(speedup.value);
    }
  }
  if (curve.main->key().threads != view.threads) return cells;
  const Scaling& scaling = scaling_of(*curve.main);
  const std::string throughput = abbreviated(curve.main->throughput.value);
  return cells +
         Cells{{"instances/s", counts.size() <= kMostBesideThroughput ? throughput : ""},
               {"of limit", counts.size() == 1 ? if_known(scaling.fraction_of_limit, percent) : ""},
               {"bottleneck", scaling.limited_by}};
}

/// The row's throughput over the baseline's on as many threads, if the user chose a baseline.
std::optional<Estimate> speed_against_baseline(const RunView& view, const DatasetFigures& figures,
                                               const SeriesFigures* row) {
  const Batch baseline{&figures, figures.dataset->baseline};
  if (!view.run->baseline_requested || row == nullptr || row->key().solver == baseline.solver)
    return std::nullopt;
  if (row->key().serial() || !row->versus_baseline) return row->versus_baseline;
  const SeriesFigures* rival = baseline.best(row->key().scheduling.split(), row->key().threads);
  if (rival == nullptr) rival = baseline.best("instances", row->key().threads);
  if (rival == nullptr) return std::nullopt;
  return product(*row->versus_baseline, scaling_of(*rival).speedup.inverse());
}

}  // namespace

Table speedup_table(const RunView& view, const Batches& batches) {
  Table table{"Speedup over the same solver on one thread", {"split"}};
  for (const Batch& batch : batches) {
    table.rows.push_back(
        {fmt::format("{}: {} solves {} a second on one thread", instances_of(batch), batch.solver,
                     abbreviated(scaling_of(batch.first_row()).serial_throughput.value))});
    for (const SpeedupCurve& curve : batch.curves) add_row(table, curve_cells(view, curve));
  }
  for (const Series& series : view.run->series) {
    if (!series.failure || series.key.serial()) continue;
    table.rows.push_back({fmt::format("{}: {}: {}", series.key.dataset,
                                      configuration_name(series.key), verdict_of(series))});
  }
  return table;
}

Table program_table(const RunView& view, const Batch& batch) {
  const DatasetFigures& figures = *batch.figures;
  const Series& first = *batch.first_row().series;
  const SeriesFigures* const serial = figures.serial_row(batch.solver);
  Table table{fmt::format("Strong scaling of {} on {}", batch.solver, instances_of(batch)),
              {"cores", "time", "speedup", "efficiency", "serial fraction", "CPU time", "memory",
               "speed vs " + figures.dataset->baseline},
              0};
  table.rows.push_back({"1", duration(1 / scaling_of(batch.first_row()).serial_throughput.value),
                        "", "", "", duration(serial_cpu_seconds_of(first)),
                        serial != nullptr ? memory_text(serial->series->peak_bytes) : "",
                        estimate_text(speed_against_baseline(view, figures, serial))});
  for (const SeriesFigures* row : batch.curves.front().rows) {
    const Scaling& scaling = scaling_of(*row);
    if (row->key().threads == 1) continue;
    table.rows.push_back({std::to_string(row->key().threads), duration(1 / row->throughput.value),
                          estimate_text(scaling.speedup), percent(scaling.efficiency),
                          serial_fraction_text(scaling), duration(cpu_seconds_of(*row->series)),
                          memory_text(row->series->peak_bytes),
                          estimate_text(speed_against_baseline(view, figures, row))});
  }
  table.remark = fmt::format("Times are per instance, with {} in each file.",
                             counted(first.slice_plan.unit, "instance"));
  if (const double startup = startup_of(first); startup > 0)
    table.remark += fmt::format(" The start-up for a file is {}.", duration(startup));
  return table;
}

std::vector<Table> speedup_details(const DatasetFigures& figures) {
  Table speedups{"Speedups: " + name_of(*figures.dataset), {}, 2};
  Table limits{"What limits them: " + name_of(*figures.dataset), {}, 2};
  Table projections{"Projected speedups (simulated): " + name_of(*figures.dataset), {}, 2};
  for (const SeriesFigures& row : figures.rows) {
    if (!row.scaling) continue;
    const Scaling& scaling = *row.scaling;
    const Cells schedule{{"solver", row.key().solver}, {"schedule", row.key().scheduling.name()}};
    const Cell threads{"threads", std::to_string(row.key().threads)};
    const std::uint64_t sample = row.series->batch_sample();
    const std::optional<double> overhead = scaling.search_overhead;
    add_row(speedups, schedule + Cells{threads,
                                       {"sample", sample > 0 ? grouped(sample) : ""},
                                       {"instances/s", abbreviated(row.throughput.value)},
                                       {"speedup", estimate_text(scaling.speedup)},
                                       {"efficiency", percent(scaling.efficiency)},
                                       {"hardware limit", estimate_text(scaling.hardware_limit)}});
    add_row(limits,
            schedule + Cells{threads,
                             {"serial fraction", serial_fraction_text(scaling)},
                             {"overhead", overhead ? fmt::format("{:+.1f}%", 100 * *overhead) : ""},
                             {"busy", range_text(scaling.busy, percent)},
                             {"bottleneck", scaling.limited_by}});
    if (!row.series->recording || !row.projected_speedup(8)) continue;
    add_row(projections,
            schedule + Cells{{"8 cores", if_known(row.projected_speedup(8), times)},
                             {"64 cores", if_known(row.projected_speedup(64), times)}});
  }
  return {speedups, limits, projections};
}

}  // namespace puzzlebench::reporting
