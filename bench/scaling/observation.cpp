#include "puzzlebench/bench/scaling/observation.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "puzzlebench/bench/measure/variant_solver.hpp"
#include "puzzlebench/bench/scaling/record.hpp"
#include "puzzlebench/bench/scaling/task_counter.hpp"
#include "puzzlebench/core/schedule/profile.hpp"

namespace puzzlebench {
namespace {

TaskProfile profile_of(const Subject& subject, const Workers& workers) {
  Profile profile(workers, subject.plan.schedule);
  TaskCounter counter(subject.instances.size(), subject.puzzle.root_task());
  Plan plan = subject.plan;
  plan.profile = &profile;
  plan.observer = &counter;
  const auto solving = subject.puzzle.prepare(subject.variant, subject.instances);

  workers.gather();
  const Clock::time_point start = Clock::now();
  solving->run(workers, plan);
  TaskProfile tasks{.elapsed = Seconds(Clock::now() - start).count(),
                    .critical_path = profile.critical_path().count(),
                    .tasks = profile.tasks(),
                    .split = counter.count_under(plan.schedule)};
  for (const Seconds busy : profile.busy()) tasks.busy.push_back(busy.count());
  return tasks;
}

}  // namespace

void add_observation(Solver& solver, const AnyPuzzle& puzzle, const VariantInfo& variant,
                     const Instances& dataset) {
  int most_threads = 0;
  for (const Configuration& configuration : solver.parallel())
    most_threads = std::max(most_threads, configuration.arrangement.threads);

  std::set<std::pair<Schedule, int>> recorded;
  for (Configuration& configuration : solver.parallel()) {
    const Arrangement arrangement = configuration.arrangement;
    const bool records = arrangement.threads == most_threads && !arrangement.weak &&
                         recorded.emplace(arrangement.schedule, arrangement.split_depth).second;
    configuration.observe = [=, &puzzle](const Instances& batch, const Workers& workers,
                                         ObservationLimits limits, Series& series) {
      Plan plan = arrangement.plan();
      series.profile = profile_of(
          {puzzle, variant, instances_of_pass(puzzle, batch, arrangement), plan}, workers);
      plan.time_limit = limits.instance;
      if (records)
        series.recording = record({puzzle, variant, dataset, plan}, workers, limits.projection);
    };
  }
}

}  // namespace puzzlebench
