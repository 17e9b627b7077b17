#include "puzzlebench/bench/scaling/observation.hpp"

#include <algorithm>
#include <atomic>
#include <set>
#include <utility>

#include "puzzlebench/bench/measure/variant_solver.hpp"
#include "puzzlebench/bench/scaling/projection.hpp"
#include "puzzlebench/bench/scaling/trace.hpp"
#include "puzzlebench/core/schedule/profile.hpp"

namespace puzzlebench {
namespace scaling {
namespace {

/// Counts the tasks of one search, and how many of them are first-level branches.
class CountingRunner final : public ForwardingRunner {
 public:
  CountingRunner(TaskRunner& inner, std::string_view root_task)
      : ForwardingRunner(inner), root_task_(root_task) {}

  void run(std::size_t count, Task task) override {
    tasks += count;
    ForwardingRunner::run(count, task);
  }

  // Tasks are named after their roots, so deeper ones have the same name as their neighbours. A
  // name such as "order 0 2 1" starts with the last word of the puzzle's "layer order".
  void run_roots(std::size_t count, Task task, RootName name) override {
    const std::string first = count > 0 ? name(0) : "";
    if (root_task_.ends_with(first.substr(0, first.find(' '))) && (count < 2 || name(1) != first))
      roots += count;
    run(count, task);
  }

  std::atomic<std::uint64_t> tasks = 0;
  std::atomic<std::uint64_t> roots = 0;

 private:
  std::string_view root_task_;
};

/// Times and counts the tasks of one pass. Those of `auto` depend on when a core is idle, so it
/// gets no TaskCount.
TaskProfile profile_of(Subject subject, const Workers& workers) {
  const std::string_view root_task = subject.puzzle.root_task();
  std::vector<std::uint64_t> tasks_in_search(subject.instances.size());
  std::atomic<std::uint64_t> units = 0;
  std::atomic<std::uint64_t> searches = 0;
  std::atomic<bool> only_roots = true;
  const auto count_tasks = [&](BatchUnit unit, TaskRunner& runner, SolveUnit solve) {
    CountingRunner counting(runner, root_task);
    solve(counting);
    ++units;
    if (unit.sweep) return;
    ++searches;
    tasks_in_search[unit.first] = counting.tasks;
    if (counting.roots != counting.tasks) only_roots = false;
  };
  HookObserver observer(count_tasks);
  Profile profile(workers, subject.plan.schedule);
  subject.plan.observer = &observer;
  subject.plan.profile = &profile;
  const auto solving = subject.puzzle.prepare(subject.variant, subject.instances);

  workers.gather();
  const Clock::time_point start = Clock::now();
  solving->run(workers, subject.plan);
  TaskProfile result{.elapsed = Seconds(Clock::now() - start).count(),
                     .critical_path = profile.critical_path().count(),
                     .tasks = profile.tasks()};
  for (const Seconds busy : profile.busy()) result.busy.push_back(busy.count());

  if (subject.plan.schedule == Schedule::instances) {
    // Groups for vector lanes do not count if they left every instance to a search of its own.
    const std::uint64_t tasks = searches < tasks_in_search.size() ? units : searches;
    result.split = {tasks, tasks};
  } else if (subject.plan.schedule == Schedule::search) {
    const auto [fewest, most] = std::ranges::minmax(tasks_in_search);
    result.split = {fewest, most, std::string(only_roots && most > 0 ? root_task : "")};
  }
  return result;
}

/// A trace takes as many instances as make a readable timeline, unless they would take long.
std::size_t instances_to_trace(const Subject& subject, const SerialSample& sample, int threads) {
  constexpr Seconds kTimePerWorker{0.04};
  constexpr std::size_t kMostSearches = 3;
  constexpr std::size_t kMostTasksPerWorker = 24;
  const std::size_t size = subject.instances.size();
  const bool grouped = !std::ranges::all_of(sample.costs(), &InstanceCost::has_own_search);
  const std::size_t in_task = grouped ? sweep_size(size, Schedule::serial, 1) : 1;
  const auto affordable = static_cast<std::size_t>(kTimePerWorker / sample.wall_time() *
                                                   static_cast<double>(sample.costs().size()));
  return std::min(
      size, spreads_instances(subject.plan.schedule)
                ? threads * std::clamp<std::size_t>(affordable, 1, kMostTasksPerWorker * in_task)
                : std::clamp<std::size_t>(affordable, 1, kMostSearches * in_task));
}

}  // namespace

Recording record(const Subject& subject, const Workers& workers, Seconds allowed) {
  SerialSample sample(subject);
  std::vector<ProjectedSpeedup> projection = project(subject, sample, from_now(allowed));
  if (sample.costs().empty() && !sample.grow()) return {.workers = workers.threads()};

  Subject first = subject;
  first.instances =
      first.instances.slice(0, instances_to_trace(subject, sample, workers.threads()));
  Recording recording = trace(first, workers);
  recording.projected_from = projection.empty() ? 0 : sample.costs().size();
  recording.projection = std::move(projection);
  return recording;
}

}  // namespace scaling

void add_observation(Solver& solver, const AnyPuzzle& puzzle, const VariantInfo& variant,
                     const Instances& dataset) {
  int most_threads = 0;
  for (const Configuration& configuration : solver.parallel())
    most_threads = std::max(most_threads, configuration.series.key.threads);

  std::set<std::pair<Schedule, int>> recorded;
  for (Configuration& configuration : solver.parallel()) {
    const Key key = configuration.series.key;
    const bool records =
        key.threads == most_threads && !key.scheduling.weak &&
        recorded.emplace(key.scheduling.schedule, key.scheduling.split_depth).second;
    configuration.observe = [=, &puzzle](const Instances& batch, const Workers& workers,
                                         ObservationLimits limits, Series& series) {
      Plan plan = key.scheduling.plan();
      series.profile = scaling::profile_of(
          {puzzle, variant, instances_of_pass(puzzle, batch, key), plan}, workers);
      if (!records) return;
      plan.time_limit = limits.instance;
      series.recording =
          scaling::record({puzzle, variant, dataset, plan}, workers, limits.projection);
    };
  }
}

}  // namespace puzzlebench
