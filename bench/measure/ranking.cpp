#include <algorithm>

#include "puzzlebench/bench/measure/analysis.hpp"

namespace puzzlebench {
namespace {

/// Where its code and data happen to lie moves a solver's time by about this much, however long it
/// is measured.
constexpr double kLeastDifference = 1.005;

Place place_of_series(const Series& series, const Estimator& estimator) {
  const std::optional<Blocks> net = estimator.net_times(series);
  Place place{{.lost_in_startup = !net}, &series, net.value_or(times_of(series))};
  place.seconds = estimator.mean(place.times);
  const auto count = static_cast<double>(series.repetitions.size());
  const auto launches = static_cast<double>(std::max<std::uint64_t>(series.launches, 1));
  for (const Repetition& repetition : series.repetitions) {
    place.startup += repetition.startup / launches / count;
    place.cpu_seconds +=
        repetition.timing.cpu_seconds / static_cast<double>(series.instances) / count;
  }
  return place;
}

bool has_no_rank(const Ranked& solver, const Run& run) {
  return run.paired() && solver.lost_in_startup;
}

}  // namespace

// Each is set against the first of a rank, or a chain of small steps would tie solvers far apart.
void assign_ranks(std::span<Ranked* const> solvers,
                  FunctionRef<Estimate(std::size_t, std::size_t)> ratio, std::size_t repetitions,
                  const Run& run) {
  for (std::size_t index = 0, first = 0; index < solvers.size(); ++index) {
    Ranked& solver = *solvers[index];
    solver.versus_best = ratio(index, 0);
    if (has_no_rank(solver, run)) solver.rank = 0;
    if (solver.rank == 0 || index == 0) continue;

    solver.gap = ratio(index, first);
    const bool apart =
        solver.gap.excludes(1) && (!run.paired() || solver.gap.value > kLeastDifference);
    solver.provisional = !apart && repetitions < kEnoughRepetitions;
    solver.inconclusive = !solver.provisional && is_inconclusive(solver.gap, run);
    if (solver.provisional) solvers[first]->provisional = true;
    // A time that is only an upper bound may hide any lower one.
    if ((apart || solver.provisional) && !solver.lost_in_startup) first = index;
    solver.rank = first + 1;
  }
}

std::vector<Place> rank(std::span<const Series* const> series, const Run& run) {
  const Estimator estimator{run.paired()};
  std::vector<Place> places;
  std::size_t repetitions = kEnoughRepetitions;
  for (const Series* one : series) {
    places.push_back(place_of_series(*one, estimator));
    repetitions = std::min(repetitions, one->repetitions.size());
  }
  std::ranges::stable_sort(places, {}, [&](const Place& place) {
    return std::pair(has_no_rank(place, run), place.seconds.value);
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
