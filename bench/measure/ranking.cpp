#include <algorithm>

#include "puzzlebench/bench/measure/analysis.hpp"

namespace puzzlebench {
namespace {

/// Where its code and data happen to lie moves a solver's time by about this much, however long it
/// is measured.
constexpr double kLeastDifference = 1.005;

Place place_of_series(const Series& series, const Run& run) {
  const Estimator estimator{run.paired()};
  const std::optional<Blocks> times =
      run.subtracts_startup() ? times_without_startup(series, estimator) : times_of(series);
  Place place{{.lost_in_startup = !times}, &series, times.value_or(times_of(series))};
  place.seconds = estimator.mean(place.times);
  // Format 1 ranked such a program all the same, by its time with the start-up.
  if (place.lost_in_startup && run.paired()) place.rank = 0;
  return place;
}

}  // namespace

// Each is set against the first of a rank, or a chain of small steps would tie solvers far apart.
void assign_ranks(std::span<Ranked* const> solvers,
                  FunctionRef<Estimate(std::size_t, std::size_t)> ratio, std::size_t repetitions,
                  const Run& run) {
  for (std::size_t index = 0, first = 0; index < solvers.size(); ++index) {
    Ranked& solver = *solvers[index];
    solver.versus_best = ratio(index, 0);
    if (solver.rank == 0 || index == 0) continue;

    solver.gap = ratio(index, first);
    const bool apart =
        solver.gap.excludes(1) && (!run.paired() || solver.gap.value > kLeastDifference);
    solver.provisional = !apart && repetitions < kEnoughRepetitions;
    solver.inconclusive = !solver.provisional && is_inconclusive(solver.gap, run);
    if (solver.provisional) solvers[first]->provisional = true;
    if ((apart || solver.provisional) && !solver.lost_in_startup) first = index;
    solver.rank = first + 1;
  }
}

std::vector<Place> rank(std::span<const Series* const> series, const Run& run) {
  const Estimator estimator{run.paired()};
  std::vector<Place> places;
  std::size_t repetitions = kEnoughRepetitions;
  for (const Series* one : series) {
    places.push_back(place_of_series(*one, run));
    repetitions = std::min(repetitions, one->repetitions.size());
  }
  std::ranges::stable_sort(places, {}, [&](const Place& place) {
    return std::pair(place.rank == 0, place.seconds.value);
  });

  std::vector<Ranked*> solvers;
  solvers.reserve(places.size());
  for (Place& place : places) solvers.push_back(&place);
  const auto ratio = [&](std::size_t one, std::size_t other) {
    return estimator.ratio(places[one].times, places[other].times);
  };
  assign_ranks(solvers, ratio, repetitions, run);
  return places;
}

}  // namespace puzzlebench
