#include "puzzlebench/bench/measure/projection.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>
#include <utility>

#include "puzzlebench/bench/measure/search_replay.hpp"

namespace puzzlebench {
namespace {

constexpr Seconds kTimeForInstances{0.1};
constexpr Seconds kTimeForSearches{0.2};

/// Searches whose work depends on the cut differ more from each other, and need a larger sample.
constexpr Seconds kTimeForAffected{1};
constexpr std::size_t kEnoughAffected = 24;

/// Rare instances may hold most of the work, so a sample that looks settled still gets this long.
constexpr Seconds kLeastSurvey{0.01};

/// With this many for each core, more instances change nothing.
constexpr std::size_t kMostInstances = std::size_t{128} * kProjectedCores.back();

/// Among fewer than this, the longest instance and its place decide, so all should be surveyed.
constexpr std::size_t kFewInstances = 1000;
constexpr Seconds kTimeForFewInstances{1.5};

/// A ratio of two sums over a growing sample.
class Speedup {
 public:
  void add(double serial, double parallel) { pairs_.push_back({serial, parallel}); }

  [[nodiscard]] double value() const { return sum(&Pair::serial) / sum(&Pair::parallel); }

  /// Whether its standard error is small enough that further instances would not move it.
  [[nodiscard]] bool settled() const {
    constexpr std::size_t kLeastPairs = 4;
    constexpr double kError = 0.02;
    if (pairs_.size() < kLeastPairs) return false;
    const double ratio = value();
    double squares = 0;
    for (const Pair& pair : pairs_) squares += std::pow(pair.serial - ratio * pair.parallel, 2);
    return std::sqrt(squares) < kError * sum(&Pair::serial);
  }

 private:
  struct Pair {
    double serial;
    double parallel;
  };

  [[nodiscard]] double sum(double Pair::* side) const {
    double total = 0;
    for (const Pair& pair : pairs_) total += pair.*side;
    return total;
  }

  std::vector<Pair> pairs_;
};

double work_in(std::span<const Survey::Cost> costs) {
  double work = 0;
  for (const Survey::Cost& cost : costs) work += static_cast<double>(cost.work);
  return work;
}

/// One loop over a data set: a task for each sweep, and one for each search.
TaskGraph loop_over(std::span<const Survey::Cost> costs, int cores) {
  const std::size_t sweep = sweep_size(costs.size(), Schedule::instances, cores);
  std::vector<std::uint64_t> tasks;
  std::uint64_t swept = 0;
  for (std::size_t at = 0; at < costs.size(); ++at) {
    if (costs[at].swept) {
      swept += costs[at].work;
    } else {
      tasks.push_back(costs[at].work);
    }
    const bool sweep_ends = (at + 1) % sweep == 0 || at + 1 == costs.size();
    if (sweep_ends && swept > 0) tasks.push_back(std::exchange(swept, 0));
  }
  TaskGraph graph;
  std::size_t step = graph.fork(0, tasks.size());
  for (const std::uint64_t work : tasks) graph.add_work(step++, static_cast<double>(work));
  return graph;
}

/// The instances that were not surveyed are taken to cost what the others did.
Projection project_instances(const Subject& subject, Survey& survey) {
  const bool few = subject.instances.size() < kFewInstances;
  while (survey.time() < (few ? kTimeForFewInstances : kTimeForInstances) && survey.next()) {
  }
  const std::vector<Survey::Cost>& sample = survey.costs();
  if (sample.empty()) return {};
  std::vector<Survey::Cost> costs(std::min(subject.instances.size(), kMostInstances));
  for (std::size_t at = 0; at < costs.size(); ++at) costs[at] = sample[at % sample.size()];
  if (few && sample.size() == costs.size()) std::ranges::sort(costs, {}, &Survey::Cost::place);
  const double work = work_in(costs);
  if (work == 0) return {};

  Projection projection{.instances = sample.size()};
  for (const int cores : kProjectedCores) {
    projection.points.push_back(
        {cores, work / loop_over(costs, cores).replay(cores, survey.overheads())});
  }
  return projection;
}

/// The sample ends by counts where it can, since a time would give another sample on every run.
Projection project_searches(const Subject& subject, Survey& survey) {
  const Seconds start = thread_time();
  SearchReplay replay(subject);
  std::array<Speedup, kProjectedCores.size()> speedups;
  while (const std::optional<Survey::Slice> slice = survey.next()) {
    const std::optional<SearchReplay::Times> times = replay.times_of(*slice, survey.overheads());
    if (!times) return {};
    for (std::size_t at = 0; at < speedups.size(); ++at) {
      speedups[at].add(work_in(slice->costs), (*times)[at]);
    }
    const bool enough =
        replay.affected() >= kEnoughAffected || std::ranges::all_of(speedups, &Speedup::settled);
    const Seconds allowed = replay.affected() == 0 ? kTimeForSearches : kTimeForAffected;
    if ((enough && survey.time() > kLeastSurvey) || thread_time() - start > allowed) break;
  }
  if (work_in(survey.costs()) == 0) return {};

  Projection projection{.instances = survey.costs().size()};
  for (std::size_t at = 0; at < kProjectedCores.size(); ++at) {
    projection.points.push_back({kProjectedCores[at], speedups[at].value()});
  }
  return projection;
}

}  // namespace

Projection project(const Subject& subject, Survey& survey) {
  if (subject.plan.chunking != Chunking{}) return {};
  if (subject.plan.schedule == Schedule::instances) return project_instances(subject, survey);
  if (subject.plan.schedule == Schedule::search) return project_searches(subject, survey);
  return {};
}

}  // namespace puzzlebench
