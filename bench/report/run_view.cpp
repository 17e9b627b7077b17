#include "puzzlebench/bench/report/run_view.hpp"

#include <map>
#include <stdexcept>

#include "puzzlebench/core/support/clock.hpp"

namespace puzzlebench::reporting {
namespace {

int threads_of(const SeriesFigures* row) { return row->key().threads; }

Batches batches_on(const DatasetFigures& figures, int threads) {
  auto parallel =
      filtered(pointers_to(figures.rows), [](auto* row) { return row->scaling.has_value(); });
  std::ranges::stable_sort(parallel, {}, threads_of);
  Batches batches;
  for (const auto& own : group_by(parallel, [](auto* row) { return row->key().solver; })) {
    Batch& batch = batches.emplace_back(Batch{&figures, own.front()->key().solver});
    for (const auto& rows : group_by(own, [](auto* row) { return row->key().scheduling; })) {
      const auto main = std::ranges::find(rows, threads, threads_of);
      batch.curves.push_back({rows, main != rows.end() ? *main : rows.back()});
    }
    batch.featured =
        batch.is_program() || batch.is_fastest() || batch.solver == figures.dataset->baseline;
  }
  return batches;
}

std::vector<Sweep> sweeps_among(const std::vector<DatasetFigures>& datasets) {
  const auto point = [](auto* step) { return step->dataset->sweep.value_or(SweepPoint{}); };
  const auto title = [&](auto* step) {
    return std::pair(step->dataset->puzzle + '-' + point(step).family, point(step).parameter);
  };
  auto all =
      filtered(pointers_to(datasets), [](auto* one) { return one->dataset->sweep.has_value(); });
  std::ranges::stable_sort(all, {}, [&](auto* step) { return point(step).value; });
  return mapped(group_by(all, title), [&](const std::vector<const DatasetFigures*>& steps) {
    Sweep sweep{title(steps.front()).first, title(steps.front()).second, steps};
    for (const DatasetFigures* step : steps) {
      sweep.values.push_back(point(step).value);
      for (const SeriesFigures& row : step->rows) sweep.solvers.push_back(row.key().solver);
      for (const std::string& absent : step->dataset->left_out) {
        if (!absent.ends_with(" threads")) sweep.solvers.push_back(absent);
      }
    }
    sweep.solvers = distinct(sweep.solvers);
    return sweep;
  });
}

InstanceMatrix matrix_of(const std::vector<DatasetFigures>& datasets) {
  InstanceMatrix matrix;
  for (const DatasetFigures& figures : datasets) {
    Texts solvers = mapped(figures.timed_alone, [](const Series* one) { return one->key.solver; });
    std::ranges::stable_sort(solvers, {}, [&](const std::string& solver) {
      return std::ranges::find(figures.ranking, solver, &RankedSolver::name);
    });
    matrix.solvers = distinct(matrix.solvers + solvers);
    if (matrix.feature_names.empty()) matrix.feature_names = figures.dataset->feature_names;
  }
  for (const DatasetFigures& figures : datasets) {
    const DatasetInfo& dataset = *figures.dataset;
    std::map<std::uint64_t, std::vector<const Case*>> by_number;
    for (const Series* series : figures.timed_alone) {
      const auto solver = std::ranges::find(matrix.solvers, series->key.solver);
      for (const Case& one : series->cases) {
        by_number[one.number].resize(matrix.solvers.size());
        by_number[one.number][solver - matrix.solvers.begin()] = &one;
      }
    }
    for (const auto& [number, cases] : by_number) {
      matrix.instances.push_back({&dataset, number, {}, cases});
      if (dataset.features.contains(number) && dataset.feature_names == matrix.feature_names)
        matrix.instances.back().features = dataset.features.at(number);
    }
  }
  return matrix;
}

}  // namespace

const Scaling& scaling_of(const SeriesFigures& row) {
  if (!row.scaling) throw std::logic_error("a row without a speedup");
  return *row.scaling;
}

bool Batch::is_fastest() const {
  return !figures->ranking.empty() && figures->ranking.front().name() == solver;
}

const SeriesFigures* Batch::best(const std::string& schedule, int threads) const {
  const auto rows = filtered(pointers_to(figures->rows), [&](const SeriesFigures* row) {
    const Key& key = row->key();
    return row->scaling && key.solver == solver && key.scheduling.split() == schedule &&
           key.threads == threads;
  });
  if (rows.empty()) return nullptr;
  return std::ranges::max(rows, {}, [](auto* row) { return scaling_of(*row).speedup.value; });
}

double TimedInstance::seconds(std::size_t solver) const {
  const Case* const one = cases[solver];
  return one != nullptr ? one->seconds.value_or(kUnlimited.count()) : kUnlimited.count();
}

double TimedInstance::least_seconds() const {
  double least = kUnlimited.count();
  for (std::size_t solver = 0; solver < cases.size(); ++solver)
    least = std::min(least, seconds(solver));
  return least;
}

RunView::RunView(const Run& source, Palette colours)
    : run(&source),
      pen(std::move(colours)),
      datasets(analyse(source)),
      sweeps(sweeps_among(datasets)) {
  for (const Series& series : source.series) {
    if (series.measured() && !series.key.serial()) thread_counts.push_back(series.key.threads);
  }
  thread_counts = distinct(thread_counts);
  std::ranges::sort(thread_counts);
  const Machine& machine = source.machine;
  for (const int count : thread_counts) {
    const bool have_cores = count <= machine.usable_cores && !machine.exceeds_quota(count) &&
                            !machine.topology.needs_hyperthreads(count);
    if (threads == 1 || have_cores) threads = count;
  }
  for (const DatasetFigures& figures : datasets)
    batches = std::move(batches) + batches_on(figures, threads);
  if (source.every_instance && source.complete) matrix = matrix_of(datasets);
}

std::vector<Batches> RunView::featured_by_solver() const {
  Batches featured = filtered(batches, &Batch::featured);
  std::ranges::stable_sort(featured, {}, [](const Batch& batch) {
    return std::pair(!batch.is_program(), batch.solver != batch.figures->dataset->baseline);
  });
  return group_by(featured, &Batch::solver);
}

Texts solvers_in(const Run& run) {
  return distinct(run.series, [](const Series& series) { return series.key.solver; });
}

}  // namespace puzzlebench::reporting
