#include <algorithm>

#include "puzzlebench/bench/measure/analysis.hpp"

namespace puzzlebench {
namespace {

/// Where its code and data happen to lie moves a solver's time by about this much, however long it
/// is measured.
constexpr double kLeastDifference = 1.005;

struct Entry {
  Place place;
  Blocks times;
};

Entry entry_of(const Series& series, const Estimator& estimator) {
  const std::optional<Blocks> net = estimator.net_times(series);
  Entry entry{{.series = &series, .lost_in_startup = !net}, net.value_or(times_of(series))};
  entry.place.seconds = estimator.mean(entry.times);
  const auto count = static_cast<double>(series.repetitions.size());
  const auto launches = static_cast<double>(std::max<std::uint64_t>(series.launches, 1));
  for (const Repetition& repetition : series.repetitions) {
    entry.place.startup += repetition.startup / launches / count;
    entry.place.cpu_seconds +=
        repetition.timing.cpu_seconds / static_cast<double>(series.instances) / count;
  }
  return entry;
}

}  // namespace

std::vector<Place> rank(std::span<const Series* const> series, const Run& run) {
  const Estimator estimator{run.paired()};
  std::vector<Entry> entries;
  for (const Series* one : series) entries.push_back(entry_of(*one, estimator));
  const auto unranked = [&](const Place& place) { return run.paired() && place.lost_in_startup; };
  std::ranges::stable_sort(entries, {}, [&](const Entry& entry) {
    return std::pair(unranked(entry.place), entry.place.seconds.value);
  });

  std::vector<Place> ranking;
  for (auto& [place, times] : entries) {
    place.versus_best = estimator.ratio(times, entries.front().times);
    if (unranked(place)) {
      place.rank = 0;
    } else if (!ranking.empty()) {
      // Against the first of the rank, or a chain of small steps would tie solvers far apart. A
      // time that is only an upper bound may hide any lower one.
      const std::size_t rank = ranking.back().rank;
      place.gap = estimator.ratio(times, entries[rank - 1].times);
      const bool apart = !place.lost_in_startup && place.gap.excludes(1) &&
                         (!run.paired() || place.gap.value > kLeastDifference);
      place.rank = apart ? ranking.size() + 1 : rank;
      place.inconclusive = is_inconclusive(place.gap, run);
    }
    ranking.push_back(place);
  }
  return ranking;
}

}  // namespace puzzlebench
