#include "puzzlebench/bench/measure/analysis.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "puzzlebench/bench/terminal/figures.hpp"

namespace puzzlebench {
namespace {

double sum(const std::vector<double>& values) {
  return std::accumulate(values.begin(), values.end(), 0.0);
}

std::string diagnose(const Scaling& scaling, int threads, int cores) {
  constexpr double kGood = 0.8;
  if (scaling.efficiency >= kGood) return {};
  if (threads == 1) return "scheduling";
  if (threads > cores) return "too few cores";
  if (scaling.ceiling.value_or(threads) < kGood * threads) return "longest task";
  if (scaling.extra_work.value_or(0) > 1 / kGood - 1) return "extra work";
  if (!scaling.busy.empty() && sum(scaling.busy) < kGood * threads) return "idle workers";
  return "slower tasks";
}

Scaling scaling_of(const Series& series, const Series& serial, int cores) {
  const int threads = series.key.threads;
  Scaling scaling{ratio(seconds_per_instance(serial), seconds_per_instance(series))};
  scaling.efficiency = scaling.speedup.value / threads;
  if (threads > 1 && !series.key.weak())
    scaling.serial_fraction = karp_flatt(scaling.speedup.value, threads);
  if (const double work = work_per_instance(serial); work > 0) {
    scaling.extra_work = work_per_instance(series) / work - 1;
  }
  if (const auto& profile = series.profile;
      profile && profile->elapsed > 0 && profile->critical_path > 0) {
    for (const double busy : profile->busy) scaling.busy.push_back(busy / profile->elapsed);
    scaling.ceiling = sum(profile->busy) / profile->critical_path;
  }
  scaling.limited_by = diagnose(scaling, threads, cores);
  return scaling;
}

/// The times without start-up, if what remains is clearly more than nothing.
std::optional<std::vector<double>> net_seconds(const Series& series) {
  std::vector<double> totals;
  std::vector<double> startups;
  std::vector<double> net;
  for (const Repetition& repetition : series.repetitions) {
    const Timing& timing = repetition.timing;
    const double startup = repetition.startup;
    if (timing.seconds <= startup) return std::nullopt;
    totals.push_back(timing.seconds);
    startups.push_back(startup);
    net.push_back((timing.seconds - startup) / static_cast<double>(series.instances));
  }
  const bool testable = net.size() > 1 && std::ranges::min(startups) > 0;
  if (testable && !ratio(totals, startups).excludes(1)) return std::nullopt;
  return net;
}

std::vector<Place> rank(const std::vector<Row>& rows) {
  std::vector<std::pair<Place, std::vector<double>>> entries;
  for (const Row& row : rows) {
    const Series& series = *row.series;
    if (!series.key.serial()) continue;
    const auto net = net_seconds(series);
    const std::vector<double> seconds = net.value_or(seconds_per_instance(series));
    Place place{.series = &series, .seconds = geometric_mean(seconds), .lost_in_startup = !net};
    for (const Repetition& repetition : series.repetitions) {
      place.startup += repetition.startup /
                       static_cast<double>(std::max<std::uint64_t>(series.launches, 1)) /
                       static_cast<double>(seconds.size());
    }
    entries.emplace_back(place, seconds);
  }
  std::ranges::stable_sort(entries, {},
                           [](const auto& entry) { return entry.first.seconds.value; });

  std::vector<Place> ranking;
  for (auto& [place, seconds] : entries) {
    place.versus_best = ratio(seconds, entries.front().second);
    if (!ranking.empty()) {
      // Against the first of the rank, or a chain of small steps would tie solvers far apart. A
      // time that is only an upper bound may hide any lower one.
      const std::size_t rank = ranking.back().rank;
      const bool apart =
          !place.lost_in_startup && ratio(seconds, entries[rank - 1].second).excludes(1);
      place.rank = apart ? ranking.size() + 1 : rank;
    }
    ranking.push_back(place);
  }
  return ranking;
}

Section analyse(const Run& run, const DatasetInfo& dataset) {
  Section section{&dataset};
  std::map<std::string, const Series*> serial;
  std::vector<const Series*> measured;
  for (const Series& series : run.series) {
    if (series.key.puzzle != dataset.puzzle || series.key.dataset != dataset.name) continue;
    if (series.failure) section.failures.push_back(&series);
    if (series.measured()) measured.push_back(&series);
    if (series.measured() && series.key.serial()) serial[series.key.solver] = &series;
  }
  for (const Series* series : measured) {
    const std::vector<double> seconds = seconds_per_instance(*series);
    Row& row = section.rows.emplace_back(Row{series, geometric_mean(seconds).inverse()});
    if (const auto alone = serial.find(series->key.solver);
        alone != serial.end() && !series->key.serial()) {
      row.scaling = scaling_of(*series, *alone->second, run.machine.usable_cores);
    }
    if (const auto reference = serial.find("reference"); reference != serial.end()) {
      row.versus_reference = reference->second == series
                                 ? Estimate{1, 1, 1}
                                 : ratio(seconds_per_instance(*reference->second), seconds);
    }
  }
  section.ranking = rank(section.rows);
  return section;
}

}  // namespace

double work_per_instance(const Series& series) {
  double work = 0;
  for (const Repetition& repetition : series.repetitions)
    work += static_cast<double>(repetition.work);
  return work / static_cast<double>(series.repetitions.size()) /
         static_cast<double>(series.instances);
}

std::string Section::title() const {
  const std::string size = counted(dataset->instances, "instance");
  const std::string name = dataset->sample_of.empty() ? dataset->name : dataset->sample_of;
  return fmt::format("{}{}, {}{}", name.starts_with(dataset->puzzle) ? "" : dataset->puzzle + ": ",
                     name, dataset->sample_of.empty() ? "" : "first ", size);
}

std::vector<double> seconds_per_instance(const Series& series) {
  std::vector<double> seconds;
  seconds.reserve(series.repetitions.size());
  for (const Repetition& repetition : series.repetitions) {
    seconds.push_back(repetition.timing.seconds / static_cast<double>(series.instances));
  }
  return seconds;
}

std::vector<Section> analyse(const Run& run) {
  std::vector<Section> sections;
  const auto add = [&](const DatasetInfo& dataset) {
    Section section = analyse(run, dataset);
    if (!section.rows.empty() || !section.failures.empty()) sections.push_back(std::move(section));
  };
  for (const DatasetInfo& dataset : run.datasets) add(dataset);
  // A sample follows the data set that it is taken from.
  const auto place = [&](const Section& section) {
    const DatasetInfo* const whole =
        run.dataset(section.dataset->puzzle, section.dataset->sample_of);
    return whole != nullptr ? whole : section.dataset;
  };
  std::ranges::stable_sort(sections, {}, place);
  return sections;
}

std::vector<std::string> warnings_for(const Run& run) {
  constexpr double kLoaded = 0.3;
  int threads = 0;
  std::size_t few = 0;
  std::vector<const Series*> noisy;
  for (const Series& series : run.series) {
    if (!series.measured()) continue;
    threads = std::max(threads, series.key.threads);
    if (series.repetitions.size() < kEnoughRepetitions) ++few;
    if (count_outliers(seconds_per_instance(series)) > 0) noisy.push_back(&series);
  }

  std::vector<std::string> warnings;
  if (!run.complete) warnings.emplace_back("The run is unfinished; --resume completes it.");
  if (!run.machine.optimised) {
    warnings.emplace_back("This is a debug build, so its times say little about a release build.");
  }
  if (threads > run.machine.usable_cores) {
    warnings.push_back(fmt::format("More threads ({}) than usable cores ({}): they take turns.",
                                   threads, run.machine.usable_cores));
  }
  if (run.machine.other_load > kLoaded) {
    warnings.push_back(
        fmt::format("The machine was loaded: other processes took {} of its usable cores.",
                    percent(run.machine.other_load)));
  }
  if (few > 0) {
    warnings.push_back(fmt::format("Too few repetitions to judge the noise in {}; use {} or more.",
                                   counted(few, "configuration"), kEnoughRepetitions));
  }
  if (!noisy.empty()) {
    warnings.push_back(fmt::format("Outliers widen the intervals of {}, such as {}.",
                                   counted(noisy.size(), "configuration"),
                                   noisy.front()->key.name()));
  }
  return warnings;
}

}  // namespace puzzlebench
