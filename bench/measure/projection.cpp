#include "puzzlebench/bench/measure/projection.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "puzzlebench/bench/measure/cutter.hpp"

namespace puzzlebench {
namespace {

constexpr std::array kCores{2, 4, 8, 16, 32, 64, 128, 256};

constexpr Seconds kTimeForInstances{0.2};
constexpr Seconds kTimeForSearches{0.8};

/// Rare instances may hold most of the work, so a sample that looks settled still gets this long.
constexpr Seconds kLeastSurvey{0.01};

/// With this many for each core, more instances change nothing.
constexpr std::size_t kMostInstances = std::size_t{128} * kCores.back();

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
  while (survey.time() < kTimeForInstances && survey.next()) {
  }
  const std::vector<Survey::Cost>& sample = survey.costs();
  if (sample.empty()) return {};
  std::vector<Survey::Cost> costs(std::min(subject.instances.size(), kMostInstances));
  for (std::size_t at = 0; at < costs.size(); ++at) costs[at] = sample[at % sample.size()];
  if (sample.size() == costs.size()) std::ranges::sort(costs, {}, &Survey::Cost::place);
  const double work = work_in(costs);
  if (work == 0) return {};

  Projection projection{.instances = sample.size()};
  for (const int cores : kCores) {
    projection.points.push_back(
        {cores, work / loop_over(costs, cores).replay(cores, survey.overheads())});
  }
  return projection;
}

/// How long a slice's searches would take, one after another. Nothing, if they were cut short.
std::optional<double> replay_searches(const Subject& subject, const Survey::Slice& slice, int cores,
                                      Overheads overheads) {
  double time = 0;
  Observing replay([&](BatchUnit unit, TaskRunner& runner, Observing::Body body) {
    Cutter cutter(runner, cores, slice.costs[unit.first].work);
    body(cutter);
    time += cutter.graph().replay(cores, overheads);
  });
  if (subject.solve(slice.instances, Workers(), replay).empty()) return std::nullopt;
  return time;
}

Projection project_searches(const Subject& subject, Survey& survey) {
  const Seconds enough = thread_time() + kTimeForSearches;
  std::array<Speedup, kCores.size()> speedups;
  std::array<bool, kCores.size()> settled{};
  while (std::ranges::count(settled, false) > 0 && thread_time() < enough) {
    const std::optional<Survey::Slice> slice = survey.next();
    if (!slice) break;
    for (std::size_t at = 0; at < kCores.size(); ++at) {
      if (settled[at]) continue;
      const auto time = replay_searches(subject, *slice, kCores[at], survey.overheads());
      if (!time) return {};
      speedups[at].add(work_in(slice->costs), *time);
      settled[at] = survey.time() > kLeastSurvey && speedups[at].settled();
    }
  }
  if (work_in(survey.costs()) == 0) return {};

  Projection projection{.instances = survey.costs().size()};
  for (std::size_t at = 0; at < kCores.size(); ++at) {
    projection.points.push_back({kCores[at], speedups[at].value()});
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
