#include "puzzlebench/bench/scaling/projection.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <span>
#include <utility>

#include "puzzlebench/bench/scaling/search_replay.hpp"
#include "puzzlebench/bench/scaling/work_stealing.hpp"

namespace puzzlebench {
namespace {

constexpr Seconds kTimeForInstances{0.1};
constexpr Seconds kTimeForSearches{0.2};

/// A sample of fewer searches than this may be far off, and so may one of searches whose work
/// depends on the cut. Either gets more time.
constexpr std::size_t kEnoughSearches = 24;
constexpr Seconds kTimeForHardSearches{1.5};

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

/// The tasks of one loop over a data set: one for each sweep, and one for each search.
std::vector<Survey::Cost> tasks_of(std::span<const Survey::Cost> costs, Schedule schedule,
                                   int cores) {
  const std::size_t sweep = sweep_size(costs.size(), schedule, cores);
  std::vector<Survey::Cost> tasks;
  std::uint64_t swept = 0;
  for (std::size_t at = 0; at < costs.size(); ++at) {
    if (costs[at].swept) {
      swept += costs[at].work;
    } else {
      tasks.push_back(costs[at]);
    }
    const bool sweep_ends = (at + 1) % sweep == 0 || at + 1 == costs.size();
    if (sweep_ends && swept > 0) tasks.push_back({.work = std::exchange(swept, 0)});
  }
  return tasks;
}

/// A cost for each instance of the data set, or none if they count no work. Those that were not
/// surveyed are taken to cost what the others did.
std::vector<Survey::Cost> survey_costs(const Subject& subject, Survey& survey,
                                       Clock::time_point deadline) {
  const bool few = subject.instances.size() < kFewInstances;
  while (survey.next() && survey.time() < (few ? kTimeForFewInstances : kTimeForInstances) &&
         Clock::now() < deadline) {
  }
  const std::vector<Survey::Cost>& sample = survey.costs();
  if (work_in(sample) == 0) return {};
  std::vector<Survey::Cost> costs(std::min(subject.instances.size(), kMostInstances));
  for (std::size_t at = 0; at < costs.size(); ++at) costs[at] = sample[at % sample.size()];
  if (few && sample.size() == costs.size()) std::ranges::sort(costs, {}, &Survey::Cost::place);
  return costs;
}

Projection project_instances(const Subject& subject, Survey& survey, Clock::time_point deadline) {
  const std::vector<Survey::Cost> costs = survey_costs(subject, survey, deadline);
  if (costs.empty()) return {};
  Projection projection{.instances = survey.costs().size()};
  for (const int cores : kProjectedCores) {
    std::vector<double> tasks;
    for (const Survey::Cost& task : tasks_of(costs, Schedule::instances, cores))
      tasks.push_back(static_cast<double>(task.work));
    const double time = replay_work_stealing(tasks, cores, survey.overheads());
    projection.points.push_back({cores, work_in(costs) / time});
  }
  return projection;
}

/// How fast the searches of a data set would run, each with all the cores to itself.
class SearchSpeedups {
 public:
  /// The longest searches decide when a batch ends, so those are replayed, as many as time allows.
  SearchSpeedups(const Subject& subject, const Survey& survey, Clock::time_point deadline) {
    std::vector<Survey::Cost> searches = survey.costs();
    std::erase_if(searches, [](const Survey::Cost& cost) { return cost.swept || cost.work == 0; });
    std::ranges::stable_sort(searches, std::greater{}, &Survey::Cost::work);
    deadline = std::min(deadline, from_now(kTimeForHardSearches));
    SearchReplay replay(subject);
    for (const Survey::Cost& search : searches) {
      const auto times =
          replay.times_of({subject.instances[search.place], {search}}, survey.overheads());
      if (!times) break;
      for (std::size_t at = 0; at < kProjectedCores.size(); ++at) {
        own_[search.place][at] = static_cast<double>(search.work) / (*times)[at];
        pooled_[at].add(static_cast<double>(search.work), (*times)[at]);
      }
      if (own_.size() >= kEnoughSearches || Clock::now() > deadline) break;
    }
  }

  /// On the `at`-th of kProjectedCores. A search that was not replayed is taken to be like those
  /// that were, and a sweep cannot be split.
  [[nodiscard]] double of(const Survey::Cost& task, std::size_t at) const {
    if (task.swept || own_.empty()) return 1;
    const auto own = own_.find(task.place);
    return own != own_.end() ? own->second[at] : pooled_[at].value();
  }

 private:
  std::map<std::size_t, SearchReplay::Times> own_;  // By place in the data set.
  std::array<Speedup, kProjectedCores.size()> pooled_;
};

Projection project_automatic(const Subject& subject, Survey& survey, Clock::time_point deadline) {
  const std::vector<Survey::Cost> costs = survey_costs(subject, survey, deadline);
  if (costs.empty()) return {};
  const SearchSpeedups searches(subject, survey, deadline);
  Projection projection{.instances = survey.costs().size()};
  for (std::size_t at = 0; at < kProjectedCores.size(); ++at) {
    const int cores = kProjectedCores[at];
    std::vector<SplittableTask> tasks;
    for (const Survey::Cost& task : tasks_of(costs, Schedule::automatic, cores))
      tasks.push_back({static_cast<double>(task.work), searches.of(task, at)});
    projection.points.push_back({cores, work_in(costs) / replay_lazily(tasks, cores)});
  }
  return projection;
}

/// The sample ends by counts where it can, since a time would give another sample on every run.
Projection project_searches(const Subject& subject, Survey& survey, Clock::time_point deadline) {
  const Clock::time_point start = Clock::now();
  SearchReplay replay(subject);
  std::array<Speedup, kProjectedCores.size()> speedups;
  while (const std::optional<Survey::Slice> slice = survey.next()) {
    const std::optional<SearchReplay::Times> times = replay.times_of(*slice, survey.overheads());
    if (!times) return {};
    for (std::size_t at = 0; at < speedups.size(); ++at) {
      speedups[at].add(work_in(slice->costs), (*times)[at]);
    }
    const bool enough =
        replay.affected() >= kEnoughSearches || std::ranges::all_of(speedups, &Speedup::settled);
    const bool hard = replay.affected() > 0 || survey.costs().size() < kEnoughSearches;
    const Seconds allowed = hard ? kTimeForHardSearches : kTimeForSearches;
    const bool late = Clock::now() - start > allowed || Clock::now() > deadline;
    if ((enough && survey.time() > kLeastSurvey) || late) break;
  }
  if (work_in(survey.costs()) == 0) return {};

  Projection projection{.instances = survey.costs().size()};
  for (std::size_t at = 0; at < kProjectedCores.size(); ++at) {
    projection.points.push_back({kProjectedCores[at], speedups[at].value()});
  }
  return projection;
}

}  // namespace

Projection project(const Subject& subject, Survey& survey, Clock::time_point deadline) {
  if (subject.plan.chunking != Chunking{}) return {};
  if (subject.plan.schedule == Schedule::instances)
    return project_instances(subject, survey, deadline);
  if (subject.plan.schedule == Schedule::search) return project_searches(subject, survey, deadline);
  return project_automatic(subject, survey, deadline);
}

}  // namespace puzzlebench
