#include "puzzlebench/bench/report/tracks.hpp"

#include <algorithm>

#include "puzzlebench/bench/report/study.hpp"

namespace puzzlebench::reporting {
namespace {

bool is_known(const Estimate& rate) { return rate.value > 0; }

/// Unless `subtracts_startup`, a program's rate is that of its whole process in every format.
void follow(const Section& section, std::size_t run, std::size_t runs, bool subtracts_startup,
            std::vector<Track>& tracks) {
  const auto track_of = [&](Key key) -> Track& {
    key.dataset.clear();
    const auto found = std::ranges::find(tracks, key, &Track::key);
    if (found != tracks.end()) return *found;
    return tracks.emplace_back(
        Track{key, std::vector<Estimate>(runs), Texts(runs), std::vector<std::uint64_t>(runs)});
  };
  for (const Row& row : section.rows) {
    const Key& key = row.series->key;
    Track& track = track_of(key);
    if (!key.serial() || !subtracts_startup) {
      track.rates[run] = row.throughput;
      if (!key.serial()) track.samples[run] = row.series->batch_sample();
    } else if (const Place* const place = place_of(section, key.solver)) {
      track.rates[run] = place->seconds.inverse();
    } else {
      track.failures[run] = absence_of(section, key.solver);
    }
  }
  for (const Series* series : section.failures)
    track_of(series->key).failures[run] = verdict_of(*series);
}

}  // namespace

double Track::gain(std::size_t run) const {
  const auto first = std::ranges::find_if(rates, is_known);
  if (first == rates.end() || samples[first - rates.begin()] != samples[run]) return 0;
  return rates[run].value / first->value;
}

std::vector<TrackedSet> tracked_sets(std::span<const Run> runs) {
  Texts seen;
  std::vector<TrackedSet> sets;
  for (std::size_t run = 0; run < runs.size(); ++run) {
    for (const Section& section : analyse(runs[run])) {
      const DatasetInfo& dataset = *section.dataset;
      const std::size_t index = enlist(
          seen, dataset.puzzle + '/' + dataset.sha256 + '/' + std::to_string(dataset.instances));
      if (index == sets.size()) sets.push_back({&dataset});
      follow(section, run, runs.size(), std::ranges::all_of(runs, &Run::subtracts_startup),
             sets[index].tracks);
    }
  }
  return sets;
}

std::vector<Track> mean_gains(std::span<const TrackedSet> sets) {
  Texts solvers;
  std::vector<std::vector<const Track*>> common;
  for (const TrackedSet& set : sets) {
    for (const Track& track : set.tracks) {
      if (!track.key.serial() || !std::ranges::all_of(track.rates, is_known)) continue;
      const std::size_t index = enlist(solvers, track.key.solver);
      common.resize(solvers.size());
      common[index].push_back(&track);
    }
  }
  std::vector<Track> means;
  for (const std::vector<const Track*>& tracks : common) {
    Track& mean = means.emplace_back(*tracks.front());
    for (std::size_t run = 0; run < mean.rates.size(); ++run) {
      std::vector<double> gains;
      gains.reserve(tracks.size());
      for (const Track* track : tracks) gains.push_back(track->gain(run));
      mean.rates[run] = {geometric_mean(gains).value};
    }
  }
  return means;
}

}  // namespace puzzlebench::reporting
