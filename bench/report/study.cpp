#include "puzzlebench/bench/report/study.hpp"

#include <algorithm>
#include <stdexcept>

namespace puzzlebench::reporting {

Palette::Palette(const Texts& first, std::span<const Run> runs) {
  for (const std::string& solver : first) enlist(solvers_, solver);
  for (const Run& run : runs) {
    for (const Series& series : run.series) enlist(solvers_, series.key.solver);
  }
}

Pen Palette::pen(const std::string& solver) const {
  return {static_cast<std::size_t>(std::ranges::find(solvers_, solver) - solvers_.begin())};
}

Pen Palette::pen(const Key& key) const { return {pen(key.solver).solver, texture_of(key.split())}; }

Pen::Texture texture_of(const std::string& split) {
  if (split == "search") return Pen::Texture::hollow;
  return split == "auto" ? Pen::Texture::pale : Pen::Texture::solid;
}

Study::Study(const Run& source) : run(&source), sections(analyse(source)) {
  for (const Series& series : source.series) {
    if (!series.measured() || series.key.serial()) continue;
    enlist(splits, series.key.split());
    enlist(thread_counts, series.key.threads);
  }
  std::ranges::sort(thread_counts);
  const Machine& machine = source.machine;
  for (const int count : thread_counts) {
    const bool have_cores = count <= machine.usable_cores && !machine.exceeds_quota(count) &&
                            !machine.topology.needs_hyperthreads(count);
    if (threads == 1 || have_cores) threads = count;
  }
}

std::vector<Sweep> Study::sweeps() const {
  std::vector<std::pair<const SweepPoint*, const Section*>> points;
  for (const Section& section : sections) {
    if (const auto& point = section.dataset->sweep) points.emplace_back(&*point, &section);
  }
  std::ranges::stable_sort(points, {}, [](const auto& point) { return point.first->value; });
  Texts seen;
  std::vector<Sweep> sweeps;
  for (const auto& [point, section] : points) {
    const std::string name = section->dataset->puzzle + '-' + point->family;
    const std::size_t index = enlist(seen, name + '/' + point->parameter);
    if (index == sweeps.size()) sweeps.push_back({name, point->parameter});
    sweeps[index].steps.push_back(section);
    sweeps[index].values.push_back(point->value);
    for (const Row& row : section->rows) enlist(sweeps[index].solvers, row.series->key.solver);
    for (const std::string& absent : section->dataset->left_out) {
      if (!absent.ends_with(" threads")) enlist(sweeps[index].solvers, absent);
    }
  }
  return sweeps;
}

const Place* place_of(const Section& section, const std::string& solver) {
  for (const Place& place : section.ranking) {
    if (place.series->key.solver == solver) return &place;
  }
  return nullptr;
}

const Place* fastest_of(const Section& section) {
  return section.ranking.empty() ? nullptr : section.ranking.data();
}

std::string absence_of(const Section& section, const std::string& solver) {
  for (const Series* series : section.failures) {
    if (series->key.solver == solver) return verdict_of(*series);
  }
  for (const Place& place : section.lost_in_startup) {
    if (place.series->key.solver == solver) return kLostInStartup;
  }
  return std::ranges::count(section.dataset->left_out, solver) > 0 ? "too slow" : "";
}

const Row* best_row(const Section& section, const std::string& solver, const std::string& split,
                    int threads) {
  const Row* best = nullptr;
  for (const Row& row : section.rows) {
    const Key& key = row.series->key;
    if (!row.scaling || key.solver != solver || key.threads != threads || key.split() != split)
      continue;
    if (best == nullptr || row.scaling->speedup.value > scaling_of(*best).speedup.value)
      best = &row;
  }
  return best;
}

std::optional<double> projection_at(const Section& section, const Key& key, int cores) {
  for (const Row& row : section.rows) {
    const Series& series = *row.series;
    if (series.recording && series.key.solver == key.solver && series.key.schedule == key.schedule)
      return series.recording->projected_speedup(cores);
  }
  return std::nullopt;
}

const Scaling& scaling_of(const Row& row) {
  if (!row.scaling) throw std::logic_error("a row without a speedup");
  return *row.scaling;
}

}  // namespace puzzlebench::reporting
