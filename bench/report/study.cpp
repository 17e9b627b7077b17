#include "puzzlebench/bench/report/study.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <tuple>

namespace puzzlebench::reporting {
namespace {

/// The geometric mean of estimates whose errors are independent.
Estimate pooled(const std::vector<Estimate>& estimates) {
  double centre = 0;
  double variance = 0;
  for (const Estimate& estimate : estimates) {
    centre += std::log(estimate.value);
    if (estimate.has_interval) variance += std::pow(std::log(estimate.high / estimate.low) / 2, 2);
  }
  const auto count = static_cast<double>(estimates.size());
  const double value = std::exp(centre / count);
  const double margin = std::exp(std::sqrt(variance) / count);
  return {value, value / margin, value * margin, variance > 0};
}

/// Its rank is 1 if it is to have one.
Standing standing_of(const Study& study, const std::string& solver) {
  Standing standing{solver};
  std::string obstacle;
  std::vector<Estimate> ratios;
  for (const Section& section : study.sections) {
    const auto place = std::ranges::find_if(
        section.ranking, [&](const Place& one) { return one.series->key.solver == solver; });
    if (place == section.ranking.end()) continue;
    standing.verdict = verdict_of(*place->series);
    standing.peak_bytes = std::max(standing.peak_bytes, place->series->peak_bytes);
    if (place->lost_in_startup) obstacle = kLostInStartup;
    ratios.push_back(place->versus_best);
  }
  if (ratios.size() < study.sections.size()) obstacle = "not measured on all";
  for (const Series& series : study.run->series) {
    if (series.key.solver != solver || !series.failure) continue;
    obstacle = verdict_of(series);
    if (series.wrong()) break;
  }
  if (!obstacle.empty()) return {solver, 0, {}, obstacle, standing.peak_bytes};
  return {solver, 1, pooled(ratios), standing.verdict, standing.peak_bytes};
}

}  // namespace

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
    const bool have_cores =
        count <= machine.usable_cores && !machine.topology.needs_hyperthreads(count);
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
  }
  return sweeps;
}

std::vector<Standing> Study::standings() const {
  Texts solvers;
  std::vector<Standing> standings;
  for (const Series& series : run->series) {
    if ((series.measured() || series.failure) &&
        enlist(solvers, series.key.solver) == standings.size())
      standings.push_back(standing_of(*this, series.key.solver));
  }
  std::ranges::stable_sort(standings, {}, [](const Standing& standing) {
    return std::tuple(standing.rank == 0, standing.versus_best.value);
  });
  const double best = standings.empty() ? 1 : standings.front().versus_best.value;
  for (std::size_t index = 0, first = 0; index < standings.size(); ++index) {
    if (standings[index].rank == 0) break;
    Estimate& ratio = standings[index].versus_best;
    ratio = {ratio.value / best, ratio.low / best, ratio.high / best, ratio.has_interval};
    const auto tied = [&](const Section& section) {
      return place_of(section, standings[index].solver)->rank ==
             place_of(section, standings[first].solver)->rank;
    };
    if (ratio.low > standings[first].versus_best.high && !std::ranges::all_of(sections, tied))
      first = index;
    standings[index].rank = first + 1;
  }
  return standings;
}

const Place* place_of(const Section& section, const std::string& solver) {
  for (const Place& place : section.ranking) {
    if (place.series->key.solver == solver && !place.lost_in_startup) return &place;
  }
  return nullptr;
}

const Place* fastest_of(const Section& section) {
  const auto place = std::ranges::find(section.ranking, false, &Place::lost_in_startup);
  return place == section.ranking.end() ? nullptr : &*place;
}

std::string absence_of(const Section& section, const std::string& solver) {
  for (const Series* series : section.failures) {
    if (series->key.solver == solver) return verdict_of(*series);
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
