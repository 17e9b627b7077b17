#include <algorithm>

#include "puzzlebench/bench/measure/analysis.hpp"
#include "puzzlebench/bench/measure/old_formats.hpp"

namespace puzzlebench {
namespace {

/// Where its code and data happen to lie moves a solver's time by about this much, however long it
/// is measured. Run format 1 made no such allowance.
constexpr double kLeastDifference = 1.005;

std::vector<RankedSolver> with_ranks(std::vector<RankedSolver> solvers, const Run& run) {
  std::ranges::stable_sort(solvers, {}, [](const RankedSolver& solver) {
    return std::pair(solver.rank == 0, solver.seconds.value);
  });
  std::size_t repetitions = kEnoughRepetitions;
  for (const RankedSolver& solver : solvers) {
    for (const Blocks& times : solver.times)
      repetitions = std::min(repetitions, times.values.size());
  }

  // Each is set against the first of a rank, or a chain of small steps would tie solvers far apart.
  for (std::size_t index = 0, first = 0; index < solvers.size(); ++index) {
    RankedSolver& solver = solvers[index];
    solver.versus_best = time_ratio(solver, solvers.front(), run);
    if (solver.rank == 0 || index == 0) continue;

    const Estimate gap = solver.gap = time_ratio(solver, solvers[first], run);
    const bool apart = gap.excludes(1) && (!run.paired() || gap.value > kLeastDifference);
    solver.provisional = !apart && repetitions < kEnoughRepetitions;
    solver.inconclusive = !solver.provisional && !gap.excludes(1) && run.precision > 0 &&
                          gap.margin() > run.precision;
    if (solver.provisional) solvers[first].provisional = true;
    if ((apart || solver.provisional) && !solver.lost_in_startup) first = index;
    solver.rank = first + 1;
  }
  return solvers;
}

}  // namespace

Estimate time_ratio(const RankedSolver& one, const RankedSolver& other, const Run& run) {
  std::vector<Estimate> ratios(one.times.size());
  std::ranges::transform(one.times, other.times, ratios.begin(),
                         [&](const Blocks& a, const Blocks& b) { return ratio_in(run, a, b); });
  return ratios.size() == 1 ? ratios.front() : geometric_mean(ratios);
}

std::vector<RankedSolver> rank(std::span<const Series* const> series, const Run& run) {
  std::vector<RankedSolver> solvers;
  for (const Series* one : series) {
    RankedSolver& solver = solvers.emplace_back(RankedSolver{one, {times_of(*one)}});
    subtract_old_startup(solver, run);
    solver.seconds = mean_in(run, solver.times.front());
  }
  return with_ranks(std::move(solvers), run);
}

std::vector<RankedSolver> rank_over(std::span<const DatasetFigures> datasets, const Run& run) {
  if (datasets.size() == 1) return datasets.front().ranking;
  std::vector<RankedSolver> solvers;
  for (const RankedSolver& first : datasets.front().ranking) {
    RankedSolver solver{first.series};
    std::vector<Estimate> means;
    for (const DatasetFigures& figures : datasets) {
      const RankedSolver* const here = figures.ranked(first.name());
      if (here == nullptr) break;
      solver.times.push_back(here->times.front());
      means.push_back(here->seconds);
    }
    solver.seconds = geometric_mean(means);
    if (means.size() == datasets.size()) solvers.push_back(solver);
  }
  return with_ranks(std::move(solvers), run);
}

}  // namespace puzzlebench
