// A batch's speedups as a table.

#include <fmt/format.h>

#include <algorithm>

#include "puzzlebench/bench/report/tables.hpp"
#include "puzzlebench/bench/terminal/figures.hpp"
#include "puzzlebench/bench/terminal/lists.hpp"

namespace puzzlebench::reporting {
namespace {

/// The thread counts that get a column. The fewest go first if a terminal has no room for all.
std::vector<int> shown_counts(const Study& study) {
  constexpr std::size_t kMostColumns = 5;
  std::vector<int> counts = study.thread_counts;
  while (counts.size() > kMostColumns)
    counts.erase(counts.begin() + (counts.front() == study.threads ? 1 : 0));
  return counts;
}

std::string head_of(const Study& study, int threads) {
  const std::string head =
      threads == study.threads ? counted(threads, "thread") : std::to_string(threads);
  return study.run->machine.topology.needs_hyperthreads(threads) ? head + '*' : head;
}

std::string speedup_cell(const Row* row, bool with_interval) {
  if (row == nullptr) return {};
  const Scaling& scaling = scaling_of(*row);
  if (!with_interval) return rounded(scaling.speedup.value);
  return (scaling.inconclusive ? "? " : "") + brief_factor(scaling.speedup);
}

std::string subject_of(const Batch& batch) {
  const std::string sample = batch.sample_text();
  return sample.empty() ? batch.section->title() : name_of(*batch.section->dataset) + ", " + sample;
}

/// Its throughput over the baseline's on as many threads, where the user chose another solver as
/// that.
std::string versus_baseline_cell(const Study& study, const Section& section, const Row* row) {
  const std::string& baseline = section.dataset->baseline;
  if (!study.run->baseline_requested || row == nullptr || !row->versus_reference ||
      row->series->key.solver == baseline)
    return {};
  const Key& key = row->series->key;
  if (key.serial()) return brief_factor(*row->versus_reference);
  const Row* other = best_row(section, baseline, key.split(), key.threads);
  if (other == nullptr) other = best_row(section, baseline, "instances", key.threads);
  if (other == nullptr) return {};
  return brief_factor(product(*row->versus_reference, scaling_of(*other).speedup.inverse()));
}

Table program_table(const Study& study, const Batch& batch) {
  const Section& section = *batch.section;
  const std::vector<const Row*>& rows = batch.splits.front().rows;
  const Series& first = *rows.front()->series;
  const Row* const serial = section.serial_row(batch.solver);
  Table table{fmt::format("{} on {}", batch.solver, subject_of(batch)),
              {"cores", "time", "speedup", "efficiency", "serial fraction", "CPU time", "memory",
               "speed vs " + section.dataset->baseline},
              0};
  table.rows.push_back({"1", duration(1 / batch.serial_throughput().value), "", "", "",
                        duration(serial_cpu_seconds_of(first)),
                        serial != nullptr ? memory_text(serial->series->peak_bytes) : "",
                        versus_baseline_cell(study, section, serial)});
  for (const Row* row : rows) {
    const Series& series = *row->series;
    const Scaling& scaling = scaling_of(*row);
    if (!scaling.serial_fraction) continue;  // It is on one core too.
    table.rows.push_back({std::to_string(series.key.threads), duration(1 / row->throughput.value),
                          brief_factor(scaling.speedup), percent(scaling.efficiency),
                          fmt::format("{:.3f}", *scaling.serial_fraction),
                          duration(cpu_seconds_of(series)), memory_text(series.peak_bytes),
                          versus_baseline_cell(study, section, row)});
  }
  table.remark = fmt::format("Times are per instance, with {} in each file.",
                             counted(first.cut.unit, "instance"));
  if (const double startup = startup_of(first); startup > 0)
    table.remark += fmt::format(" The start-up for a file is {}.", duration(startup));
  return without_empty_columns(table);
}

}  // namespace

Table speedup_table(const Study& study, const Batch& batch) {
  Table table{fmt::format("{}: {} solves {} a second on one thread", subject_of(batch),
                          batch.solver, abbreviated(batch.serial_throughput().value)),
              {"split"}};
  const std::vector<int> counts = shown_counts(study);
  // The more thread counts there are, the less room a terminal has for the other columns.
  constexpr std::size_t kMostBesideThroughput = 3;
  const bool has_share = counts.size() == 1;
  const bool has_throughput = counts.size() <= kMostBesideThroughput;
  for (const int threads : counts) table.heads.push_back(head_of(study, threads));
  table.heads = table.heads + Texts{"inst./s", "of limit", "bottleneck"};

  for (const Split& split : batch.splits) {
    Texts& cells =
        table.rows.emplace_back(Texts{split_with_tasks(split.series_near(study.threads))});
    for (const int threads : counts)
      cells.push_back(speedup_cell(split.on(threads), threads == study.threads));
    if (const Row* const row = split.on(study.threads)) {
      const Scaling& scaling = scaling_of(*row);
      const std::optional<double> share = scaling.share_of_machine;
      cells = cells + Texts{has_throughput ? abbreviated(row->throughput.value) : "",
                            share && has_share ? percent(*share) : "", scaling.limited_by};
    }
    cells.resize(table.heads.size());
  }
  return table;
}

std::vector<Table> program_tables(const Study& study, const std::vector<Batch>& batches) {
  std::vector<Table> tables;
  for (const Batch& batch : batches) {
    if (batch.is_program()) tables.push_back(program_table(study, batch));
  }
  return tables;
}

std::string speedup_legend(const Study& study) {
  std::string text = "Speedups are against the same solver and instances on one thread.";
  if (study.run->has_sliced_speedups()) text += " In this run they were estimated from slices.";
  if (study.thread_counts.size() > 1) {
    text +=
        fmt::format(" Tasks and the last columns are for {}.", counted(study.threads, "thread"));
  } else if (study.run->paired()) {
    text += " The limit is the hardware's: the speedup of independent copies of the solver.";
  }
  const Topology& topology = study.run->machine.topology;
  if (topology.needs_hyperthreads(study.thread_counts.back())) {
    text += fmt::format(" * marks hyperthreads, which begin after {}.",
                        counted(topology.count(&LogicalCpu::core), "physical core"));
  }
  return text;
}

}  // namespace puzzlebench::reporting
