// Ranks over several data sets.

#include <algorithm>
#include <cmath>

#include "puzzlebench/bench/report/study.hpp"

namespace puzzlebench::reporting {
namespace {

Standing standing_of(const Study& study, const std::string& solver) {
  Standing standing{{}, solver};
  std::string obstacle;
  for (const Section& section : study.sections) {
    const Place* const place = place_of(section, solver);
    if (place == nullptr) {
      const std::string absence = absence_of(section, solver);
      obstacle = absence.empty() ? "not measured on all" : absence;
      continue;
    }
    standing.verdict = verdict_of(*place->series);
    standing.peak_bytes = std::max(standing.peak_bytes, place->series->peak_bytes);
    standing.places.push_back(place);
  }
  if (obstacle.empty()) return standing;
  return {{.rank = 0}, solver, obstacle, standing.peak_bytes};
}

double sum_of_log_times(const Standing& standing) {
  double sum = 0;
  for (const Place* place : standing.places) sum += std::log(place->seconds.value);
  return sum;
}

/// From the two solvers' own ratio on each data set, which no third solver's noise enters.
Estimate mean_time_ratio(const Standing& one, const Standing& other, const Estimator& estimator) {
  std::vector<Estimate> ratios;
  ratios.reserve(one.places.size());
  for (const Place* place : one.places)
    ratios.push_back(estimator.ratio(place->times, other.places[ratios.size()]->times));
  return geometric_mean(ratios);
}

void add_baseline_ratios(const Study& study, std::vector<Standing>& standings) {
  const auto baseline = std::ranges::find_if(standings, [&](const Standing& one) {
    return one.rank > 0 && one.solver == study.sections.front().dataset->baseline;
  });
  if (baseline == standings.end()) return;
  for (Standing& one : standings) {
    if (one.rank == 0) continue;
    one.versus_baseline = &one == &*baseline
                              ? Estimate{1, 1, 1}
                              : mean_time_ratio(*baseline, one, Estimator{study.run->paired()});
  }
}

}  // namespace

std::vector<Standing> standings_of(const Study& study) {
  Texts solvers;
  for (const Series& series : study.run->series) enlist(solvers, series.key.solver);
  for (const Series& series : study.run->series) {
    if (series.wrong()) std::erase(solvers, series.key.solver);
  }
  std::vector<Standing> standings;
  standings.reserve(solvers.size());
  for (const std::string& solver : solvers) standings.push_back(standing_of(study, solver));
  std::ranges::stable_sort(standings, {}, [](const Standing& standing) {
    return std::pair(standing.rank == 0, sum_of_log_times(standing));
  });

  std::vector<Ranked*> ranked;
  std::size_t repetitions = kEnoughRepetitions;
  for (Standing& standing : standings) {
    if (standing.rank > 0) ranked.push_back(&standing);
    for (const Place* place : standing.places)
      repetitions = std::min(repetitions, place->series->repetitions.size());
  }
  const auto ratio = [&](std::size_t one, std::size_t other) {
    return mean_time_ratio(standings[one], standings[other], Estimator{study.run->paired()});
  };
  assign_ranks(ranked, ratio, repetitions, *study.run);
  add_baseline_ratios(study, standings);
  return standings;
}

}  // namespace puzzlebench::reporting
