#include "puzzlebench/bench/scaling/projection.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <span>
#include <utility>

namespace puzzlebench::scaling {
namespace {

constexpr std::array kProjectedCores{2, 4, 8, 16, 32, 64, 128, 256};
constexpr int kMostCores = kProjectedCores.back();

// A run makes dozens of projections, so a sample usually gets a moment. It gets longer where a
// small sample could be far off.
constexpr Seconds kTimeForInstances{0.1};
constexpr Seconds kTimeForSearches{0.2};
constexpr Seconds kLongTime{1.5};

/// Rare instances may hold most of the work, so a sample that looks precise still gets this long.
constexpr Seconds kLeastTime{0.01};

/// Among fewer instances than this, the longest one and its position decide the load imbalance.
constexpr std::size_t kFewInstances = 1000;

/// With 128 instances for each core, further ones change nothing.
constexpr std::size_t kMostInstances = std::size_t{128} * kMostCores;

/// Simulating a search for every number of cores is costly, and this many give a steady mean.
constexpr std::size_t kEnoughSearches = 24;

/// A relative error that no chart of a projection would show.
constexpr double kTolerance = 0.02;

/// A standard error from fewer slices than this is itself too uncertain.
constexpr std::size_t kLeastSlices = 4;

/// Estimates a speedup as the ratio of two sums over a growing sample.
class RatioEstimator {
 public:
  void add(double serial, double parallel) {
    pairs_.emplace_back(serial, parallel);
    serial_ += serial;
    parallel_ += parallel;
  }

  [[nodiscard]] double value() const { return serial_ / parallel_; }

  /// Whether its relative standard error is within kTolerance.
  [[nodiscard]] bool is_precise() const {
    double squares = 0;
    for (const auto& [serial, parallel] : pairs_)
      squares += std::pow(serial - value() * parallel, 2);
    return pairs_.size() >= kLeastSlices && std::sqrt(squares) < kTolerance * serial_;
  }

 private:
  std::vector<std::pair<double, double>> pairs_;
  double serial_ = 0;
  double parallel_ = 0;
};

/// Adds up the work of instances or of strands.
double total_work(const auto& items) {
  double work = 0;
  for (const auto& item : items) work += static_cast<double>(item.work);
  return work;
}

/// Whether a search costs more or less for being split. If the finest split changes nothing, then
/// neither the bound nor the number of tasks matters, and its graph serves for any number of cores.
bool depends_on_split(const TaskGraph& finest, double serial_work, Overheads overheads) {
  const double work = total_work(finest) + overheads.task * static_cast<double>(finest.size() - 1);
  return std::abs(work - serial_work) > kTolerance * serial_work;
}

/// How long some searches take one after another, if each has all the cores.
struct SearchTimes {
  std::map<int, double> by_cores;
  std::size_t split_dependent = 0;  ///< For how many of them depends_on_split holds.
};

/// There is no result if the plan's limits end a search.
std::optional<SearchTimes> simulate_searches(const Subject& subject,
                                             const SerialSample::Slice& slice,
                                             Overheads overheads) {
  SearchTimes times;
  const auto simulate = [&](const TaskGraph& graph, int cores) {
    times.by_cores[cores] += list_scheduling_time(graph, cores, overheads);
  };
  std::vector<std::size_t> split_dependent;
  const auto split_finest = [&](BatchUnit unit, TaskRunner& runner, SolveUnit solve) {
    const std::uint64_t work = slice.costs[unit.first].work;
    TaskGraphBuilder builder(runner, kMostCores, work);
    solve(builder);
    if (!unit.sweep && depends_on_split(builder.graph(), static_cast<double>(work), overheads)) {
      split_dependent.push_back(unit.first);
      return simulate(builder.graph(), kMostCores);
    }
    for (const int cores : kProjectedCores) simulate(builder.graph(), cores);
  };
  if (subject.solve(slice.instances, Workers(), split_finest).empty()) return std::nullopt;

  for (const std::size_t index : split_dependent) {
    for (const int cores : std::span(kProjectedCores).first(kProjectedCores.size() - 1)) {
      const auto split = [&](BatchUnit unit, TaskRunner& runner, SolveUnit solve) {
        TaskGraphBuilder builder(runner, cores, slice.costs[index].work);
        solve(builder);
        if (!unit.sweep) simulate(builder.graph(), cores);
      };
      if (subject.solve(slice.instances[index], Workers(), split).empty()) return std::nullopt;
    }
  }
  times.split_dependent = split_dependent.size();
  return times;
}

/// The sample ends by counts where it can, since a time would give another sample on every run.
std::vector<ProjectedSpeedup> project_within_searches(const Subject& subject, SerialSample& sample,
                                                      Clock::time_point deadline) {
  const Clock::time_point start = Clock::now();
  std::map<int, RatioEstimator> speedups;
  std::size_t split_dependent = 0;
  while (const std::optional<SerialSample::Slice> slice = sample.grow()) {
    const std::optional<SearchTimes> times = simulate_searches(subject, *slice, sample.overheads());
    if (!times) return {};
    bool precise = true;
    for (const auto& [cores, time] : times->by_cores) {
      speedups[cores].add(total_work(slice->costs), time);
      precise = precise && speedups[cores].is_precise();
    }
    split_dependent += times->split_dependent;
    const bool enough = precise || split_dependent >= kEnoughSearches;
    const bool uncertain = split_dependent > 0 || sample.costs().size() < kEnoughSearches;
    const bool late = Clock::now() - start > (uncertain ? kLongTime : kTimeForSearches);
    if ((enough && sample.wall_time() > kLeastTime) || late || Clock::now() > deadline) break;
  }
  if (total_work(sample.costs()) == 0) return {};

  std::vector<ProjectedSpeedup> points;
  points.reserve(speedups.size());
  for (const auto& [cores, speedup] : speedups) points.push_back({cores, speedup.value()});
  return points;
}

/// How much faster the searches of a data set run if each has all the cores.
class SearchSpeedups {
 public:
  /// The longest searches decide when a batch ends, so those are simulated first.
  void simulate(const Subject& subject, const SerialSample& sample, Clock::time_point deadline) {
    std::vector<InstanceCost> searches = sample.costs();
    std::erase_if(searches, [](const auto& one) { return !one.has_own_search || one.work == 0; });
    std::ranges::stable_sort(searches, std::greater{}, &InstanceCost::work);
    for (const InstanceCost& search : searches) {
      const std::optional<SearchTimes> times = simulate_searches(
          subject, {subject.instances[search.index], {search}}, sample.overheads());
      if (!times) break;
      for (const auto& [cores, time] : times->by_cores) {
        by_instance_[search.index][cores] = static_cast<double>(search.work) / time;
        pooled_[cores].add(static_cast<double>(search.work), time);
      }
      if (by_instance_.size() >= kEnoughSearches || Clock::now() > deadline) break;
    }
  }

  /// A search that was not simulated is taken to be like those that were.
  [[nodiscard]] double of(const InstanceCost& search, int cores) const {
    if (by_instance_.empty()) return 1;
    const auto own = by_instance_.find(search.index);
    return own != by_instance_.end() ? own->second.at(cores) : pooled_.at(cores).value();
  }

 private:
  std::map<std::size_t, std::map<int, double>> by_instance_;
  std::map<int, RatioEstimator> pooled_;
};

/// The loop over a data set has a task for each search, and one for each group of instances that
/// vector lanes solve side by side. Such a group cannot be split.
std::vector<LoopTask> loop_tasks(std::span<const InstanceCost> costs, Schedule schedule, int cores,
                                 const SearchSpeedups& searches) {
  const std::size_t group_size = sweep_size(costs.size(), schedule, cores);
  std::vector<LoopTask> tasks;
  double group_work = 0;
  for (std::size_t taken = 0; const InstanceCost& cost : costs) {
    if (cost.has_own_search) {
      tasks.push_back({static_cast<double>(cost.work), searches.of(cost, cores)});
    } else {
      group_work += static_cast<double>(cost.work);
    }
    ++taken;
    const bool group_ends = taken % group_size == 0 || taken == costs.size();
    if (group_ends && group_work > 0) tasks.push_back({std::exchange(group_work, 0)});
  }
  return tasks;
}

/// This covers the schedules `instances` and `auto`.
std::vector<ProjectedSpeedup> project_across_instances(const Subject& subject, SerialSample& sample,
                                                       Clock::time_point deadline) {
  const bool few = subject.instances.size() < kFewInstances;
  const Seconds allowed = few ? kLongTime : kTimeForInstances;
  while (sample.grow() && sample.wall_time() < allowed && Clock::now() < deadline) {
  }
  const std::vector<InstanceCost>& sampled = sample.costs();
  if (total_work(sampled) == 0) return {};

  // Instances outside the sample are taken to cost what those in it did.
  std::vector<InstanceCost> costs(std::min(subject.instances.size(), kMostInstances));
  for (std::size_t at = 0; at < costs.size(); ++at) costs[at] = sampled[at % sampled.size()];
  if (few && sampled.size() == costs.size()) std::ranges::sort(costs, {}, &InstanceCost::index);

  const bool lazy = subject.plan.schedule == Schedule::automatic;
  SearchSpeedups searches;
  if (lazy) searches.simulate(subject, sample, std::min(deadline, from_now(kLongTime)));
  std::vector<ProjectedSpeedup> points;
  for (const int cores : kProjectedCores) {
    const std::vector<LoopTask> tasks = loop_tasks(costs, subject.plan.schedule, cores, searches);
    const double time = lazy ? lazy_splitting_time(tasks, cores)
                             : work_stealing_time(tasks, cores, sample.overheads());
    points.push_back({cores, total_work(costs) / time});
  }
  return points;
}

}  // namespace

std::vector<ProjectedSpeedup> project(const Subject& subject, SerialSample& sample,
                                      Clock::time_point deadline) {
  if (subject.plan.chunking != Chunking{}) return {};
  return spreads_instances(subject.plan.schedule)
             ? project_across_instances(subject, sample, deadline)
             : project_within_searches(subject, sample, deadline);
}

}  // namespace puzzlebench::scaling
