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
    const auto place = std::ranges::find_if(
        section.ranking, [&](const Place& one) { return one.series->key.solver == solver; });
    if (place == section.ranking.end()) continue;
    standing.verdict = verdict_of(*place->series);
    standing.peak_bytes = std::max(standing.peak_bytes, place->series->peak_bytes);
    standing.places.push_back(&*place);
    if (place->lost_in_startup) obstacle = kLostInStartup;
  }
  if (standing.places.size() < study.sections.size()) obstacle = "not measured on all";
  for (const Series& series : study.run->series) {
    if (series.key.solver != solver || !series.failure) continue;
    obstacle = verdict_of(series);
    if (series.wrong()) break;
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

}  // namespace

std::vector<Standing> standings_of(const Study& study) {
  Texts solvers;
  std::vector<Standing> standings;
  for (const Series& series : study.run->series) {
    if ((series.measured() || series.failure) &&
        enlist(solvers, series.key.solver) == standings.size())
      standings.push_back(standing_of(study, series.key.solver));
  }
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
  return standings;
}

}  // namespace puzzlebench::reporting
