#include "puzzlebench/bench/report/batches.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "puzzlebench/bench/terminal/figures.hpp"
#include "puzzlebench/bench/terminal/lists.hpp"

namespace puzzlebench::reporting {
namespace {

int threads_of(const Row* row) { return row->series->key.threads; }

/// A split into root tasks goes just before the finer ones of its schedule.
void sort_splits(std::vector<Split>& splits) {
  Texts schedules;
  for (Split& split : splits) {
    std::ranges::stable_sort(split.rows, {}, threads_of);
    enlist(schedules, split.rows.back()->series->key.split());
  }
  std::ranges::stable_sort(splits, {}, [&](const Split& split) {
    const Series& series = *split.rows.back()->series;
    return std::pair(std::ranges::find(schedules, series.key.split()), !splits_into_roots(series));
  });
}

}  // namespace

const Row* Split::on(int threads) const {
  const auto found = std::ranges::find(rows, threads, threads_of);
  return found == rows.end() ? nullptr : *found;
}

const Series& Split::series_near(int threads) const {
  const Row* const row = on(threads);
  return *(row != nullptr ? row : rows.back())->series;
}

const Estimate& Batch::serial_throughput() const {
  return scaling_of(*splits.front().rows.front()).serial_throughput;
}

std::string Batch::sample_text() const {
  const std::uint64_t sample = any_series().batch_sample();
  if (sample == 0) return {};
  return fmt::format("on {} of {}", grouped(sample),
                     counted(section->dataset->instances, "instance"));
}

std::vector<Batch> batches_of(const Section& section) {
  const Place* const fastest = fastest_of(section);
  std::vector<Batch> batches;
  for (const Row& row : section.rows) {
    if (!row.scaling) continue;
    const Key& key = row.series->key;
    auto batch = std::ranges::find(batches, key.solver, &Batch::solver);
    if (batch == batches.end()) {
      const bool featured = row.series->is_program() || key.solver == section.dataset->baseline ||
                            (fastest != nullptr && key.solver == fastest->series->key.solver);
      batch = batches.insert(batch, {&section, key.solver, featured});
    }
    auto split = std::ranges::find(batch->splits, key.schedule, [](const Split& one) {
      return one.rows.front()->series->key.schedule;
    });
    if (split == batch->splits.end()) split = batch->splits.emplace(split);
    split->rows.push_back(&row);
  }
  for (Batch& batch : batches) sort_splits(batch.splits);
  return batches;
}

std::vector<Batch> batches_of(const Study& study) {
  std::vector<Batch> batches;
  for (const Section& section : study.sections) batches = std::move(batches) + batches_of(section);
  return batches;
}

std::vector<std::vector<Batch>> featured_by_solver(const Study& study) {
  std::vector<Batch> batches = batches_of(study);
  std::ranges::stable_partition(
      batches, [](const Batch& batch) { return batch.solver == batch.section->dataset->baseline; });
  std::ranges::stable_partition(batches, &Batch::is_program);
  Texts solvers;
  std::vector<std::vector<Batch>> groups;
  for (const Batch& batch : batches) {
    if (!batch.featured) continue;
    const std::size_t index = enlist(solvers, batch.solver);
    groups.resize(solvers.size());
    groups[index].push_back(batch);
  }
  return groups;
}

}  // namespace puzzlebench::reporting
