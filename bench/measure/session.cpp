#include "puzzlebench/bench/measure/session.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include "puzzlebench/bench/runs/run_file.hpp"
#include "puzzlebench/bench/terminal/figures.hpp"
#include "puzzlebench/core/support/error.hpp"
#include "puzzlebench/generators/families/random.hpp"

namespace puzzlebench {
namespace {

/// A solver that has met the time limit once gets this many times as long from then on, so that
/// noise does not cost it its row.
constexpr int kLeeway = 4;

}  // namespace

void Session::add(const DatasetInfo& dataset) {
  const DatasetInfo* const earlier = run_.dataset(dataset.puzzle, dataset.name);
  if (earlier == nullptr) return run_.datasets.push_back(dataset);
  if (earlier->sha256 != dataset.sha256) {
    throw Error("cannot resume: the data set " + quote(dataset.name) +
                " has changed since the run began");
  }
}

void Session::add(Job job) {
  if (std::ranges::any_of(
          entries_, [&](const Entry& entry) { return entry.job.blank.key == job.blank.key; })) {
    return;
  }
  // Series keep the order of their jobs, though a stored run lacks those that had no result yet.
  const auto place = run_.series.begin() + std::ssize(entries_);
  const auto earlier = std::ranges::find(place, run_.series.end(), job.blank.key, &Series::key);
  if (earlier == run_.series.end()) {
    run_.series.insert(place, job.blank);
  } else {
    std::rotate(place, earlier, earlier + 1);
  }
  if (run_.series.size() * run_.repetitions > kMaxRunEntries) {
    throw Error("a run holds at most " + counted(kMaxRunEntries, "measurement") +
                "; ask for fewer configurations or repetitions");
  }
  entries_.push_back({std::move(job), entries_.size()});
}

std::optional<Failure> Session::admit(Job job) {
  const Key key = job.blank.key;
  add(std::move(job));
  Entry& entry =
      *std::ranges::find(entries_, key, [](const Entry& one) { return one.job.blank.key; });
  if (entry.iterations == 0 && lacks(entry, 0)) {
    setup_.before_step(key, -1);
    run_trial(entry, setup_.time_limit);
  }
  return run_.series[entry.series].failure;
}

bool Session::lacks(const Entry& entry, int round) const {
  const Series& series = run_.series[entry.series];
  return !series.failure && std::ssize(series.repetitions) <= round;
}

void Session::run_trial(Entry& entry, Seconds limit) {
  constexpr double kMostIterations = 1e6;
  Trial trial = entry.job.trial(limit);
  Series& series = run_.series[entry.series];
  const double wanted = std::ceil(setup_.min_time / std::max(trial.time, Seconds(1e-9)));
  entry.iterations = static_cast<std::uint64_t>(std::clamp(wanted, 1.0, kMostIterations));
  series.failure = std::move(trial.failure);
  if (series.failure) return setup_.save(run_);
  if (!series.repetitions.empty()) return;
  series.profile = std::move(trial.profile);
  series.instance_times = trial.instance_times;
}

void Session::repeat(Entry& entry) {
  const Seconds limit = kLeeway * setup_.time_limit;
  Series& series = run_.series[entry.series];
  if (entry.iterations == 0) run_trial(entry, limit);
  if (series.failure) return;
  const Measurement result = entry.job.measure(
      [&](Pass pass) { return setup_.stopwatch(series.key, entry.iterations, pass); }, limit);
  if (const auto* failure = std::get_if<Failure>(&result)) {
    series.failure = *failure;
  } else {
    series.repetitions.push_back(std::get<Repetition>(result));
  }
  setup_.save(run_);
}

void Session::measure() {
  std::vector<Entry*> steps;
  for (int round = 0; round < run_.repetitions; ++round) {
    const std::size_t first = steps.size();
    for (Entry& entry : entries_) {
      if (lacks(entry, round)) steps.push_back(&entry);
    }
    // A new order in each round, so that no job always runs in the wake of the same other.
    Random(0, round).shuffle(std::span(steps).subspan(first));
  }
  // A trial counts as a step.
  const auto untried = std::ranges::count_if(entries_, [&](const Entry& entry) {
    return entry.iterations == 0 && lacks(entry, run_.repetitions - 1);
  });
  double done = 0;
  for (Entry* entry : steps) {
    setup_.before_step(entry->job.blank.key,
                       done / static_cast<double>(std::ssize(steps) + untried));
    done += entry->iterations == 0 ? 2 : 1;
    repeat(*entry);
  }
  run_.complete = true;
}

}  // namespace puzzlebench
