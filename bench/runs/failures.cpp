#include "puzzlebench/bench/runs/failures.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace puzzlebench {
namespace {

std::string label_of(const Key& key) {
  if (key.serial()) return key.solver;
  return fmt::format("{}/{} on {} threads", key.solver, key.scheduling.name(), key.threads);
}

Failure disqualification(const std::string& verdict, const std::string& dataset) {
  return {.message = verdict + " on " + dataset, .verdict = verdict};
}

void leave_out(Run& run, const Key& key) {
  for (DatasetInfo& dataset : run.datasets) {
    if (dataset.puzzle == key.puzzle && dataset.name == key.dataset && !was_left_out(dataset, key))
      dataset.left_out.push_back(label_of(key));
  }
}

}  // namespace

void disqualify_wrong_solvers(std::span<Series* const> all) {
  for (const Series* culprit : all) {
    const std::optional<Failure>& failure = culprit->failure;
    if (!failure || failure->out_of_time || failure->is_undecided()) continue;
    if (!culprit->key.serial()) continue;
    const Failure disqualified = disqualification(failure->verdict, culprit->key.dataset);
    for (Series* series : all) {
      if (!series->failure && series->key.serial() && series->key.puzzle == culprit->key.puzzle &&
          series->key.solver == culprit->key.solver)
        series->failure = disqualified;
    }
  }
}

void disqualify_wrong_solvers(Run& run) {
  std::vector<Series*> all;
  all.reserve(run.series.size());
  for (Series& series : run.series) all.push_back(&series);
  disqualify_wrong_solvers(all);
}

bool is_disqualified(const Series& series, const Run& run) {
  const Failure failure = series.failure.value_or(Failure{});
  return std::ranges::any_of(run.datasets, [&](const DatasetInfo& dataset) {
    return failure.message == disqualification(failure.verdict, dataset.name).message;
  });
}

void drop_empty_series(Run& run, const std::vector<bool>& may_drop_out) {
  std::vector<Series> kept;
  bool serial_failed = false;  // A solver's serial series comes just before its parallel ones.
  for (std::size_t index = 0; Series& series : run.series) {
    const bool drops_out = may_drop_out[index++] && series.failure && !series.wrong();
    if (series.key.serial()) {
      serial_failed = series.failure.has_value();
    } else if (serial_failed && !series.wrong()) {
      continue;
    }
    if (drops_out) {
      leave_out(run, series.key);
    } else if (series.failure || series.measured()) {
      kept.push_back(std::move(series));
    }
  }
  run.series = std::move(kept);
}

bool was_left_out(const DatasetInfo& dataset, const Key& key) {
  return std::ranges::count(dataset.left_out, label_of(key)) > 0;
}

}  // namespace puzzlebench
