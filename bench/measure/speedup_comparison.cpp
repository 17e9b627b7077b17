#include "puzzlebench/bench/measure/speedup_comparison.hpp"

#include <algorithm>
#include <map>

#include "puzzlebench/bench/measure/series_times.hpp"
#include "puzzlebench/bench/terminal/interrupt.hpp"
#include "puzzlebench/bench/terminal/watchdog.hpp"

namespace puzzlebench {
namespace {

/// The control describes the machine and not the batch, so it only has to span a few time slices
/// of the system's scheduler.
constexpr double kControlSeconds = 0.02;

/// Short passes are repeated so that a budget gives about this many rounds at most. More would
/// swell the run file, and narrow no interval, as they are autocorrelated.
constexpr double kMostRounds = 64;

/// Projections get between these fractions of a budget: enough to be steady, and far less than
/// the measurements get.
constexpr double kLeastForProjections = 0.1;
constexpr double kMostForProjections = 0.3;

}  // namespace

std::vector<Configuration*> SpeedupComparison::active() const {
  std::vector<Configuration*> left;
  for (Configuration& one : solver_.parallel()) {
    if (!solver_.serial().failure && !one.series.failure) left.push_back(&one);
  }
  return left;
}

const Series* SpeedupComparison::first_active() const {
  const std::vector<Configuration*> left = active();
  return left.empty() ? nullptr : &left.front()->series;
}

// A solver in a serial comparison weighs 1. Speedups need more, as slicing cannot cancel their
// noise.
double SpeedupComparison::weight() const {
  constexpr double kMinor = 2;
  constexpr double kMajor = 8;
  return solver_.minor ? kMinor : kMajor;
}

void SpeedupComparison::plan_repetitions() {
  const Configuration& first = *active().front();
  batch_size_ =
      repetitions() > 0
          ? first.series.instances / first.series.key.copies()
          : std::max(batch_size(workload_.size(), predicted_cost(), budget()), least_batch_size());
}

// On too small a file a program would be timed mostly on its start-up, and could not fill its
// threads.
std::uint64_t SpeedupComparison::least_batch_size() const {
  if (budget().sample > 0) return std::min<std::uint64_t>(budget().sample, workload_.size());
  if (!solver_.is_program()) return 1;
  const std::uint64_t enough =
      std::max(solver_.pilot.batch, kInstancesPerThread * active().back()->series.key.threads);
  return std::min({enough, solver_.cases_per_file, std::uint64_t{workload_.size()}});
}

std::uint64_t SpeedupComparison::control_size() const {
  const double instances = kControlSeconds / solver_.pilot.instance_seconds;
  return static_cast<std::uint64_t>(std::clamp(instances, 1.0, to_double(workload_.size())));
}

// It takes every speedup to be ideal. The first round shows whether the batch really fits.
RoundCost SpeedupComparison::predicted_cost() const {
  RoundCost cost{.enough = std::max<std::uint64_t>(solver_.cases_per_file, 1)};
  double batch_passes = 1;                       // Both count in units of a serial pass.
  std::map<int, double> control_passes{{1, 1}};  // By threads.
  const std::vector<Configuration*> all = active();
  for (const Configuration* one : all) {
    const Key& key = one->series.key;
    const double cores = std::min(key.threads, placement_.machine().usable_cores);
    batch_passes +=
        std::max(to_double(key.copies()) / cores, kParallelTimeFraction / to_double(all.size()));
    control_passes[key.threads] = key.threads / cores;
    if (!spreads_instances(key.scheduling.schedule)) continue;
    cost.enough =
        std::max(cost.enough, kInstancesPerThread * key.scheduling.chunking.grain * key.threads);
  }
  cost.instance_seconds = batch_passes * solver_.pilot.instance_seconds;
  cost.optimistic_seconds = batch_passes * solver_.pilot.optimistic_seconds;
  for (const auto& [threads, passes] : control_passes)
    cost.control_seconds += passes * to_double(control_size()) * solver_.pilot.instance_seconds;
  return cost;
}

RoundPlan SpeedupComparison::round_plan() const {
  const double timings = kMostRounds * to_double(1 + active().size());
  const double to_fill_budget = budget().repetitions > 0 ? 0 : budget().seconds / timings;
  return {batch_size_, std::min(control_size(), batch_size_),
          std::max({kShortestTiming, budget().min_time, to_fill_budget})};
}

void SpeedupComparison::add_repetition(const Stopwatch& stopwatch) {
  if (!round_) round_ = std::make_unique<Round>(solver_, round_plan(), workload_, placement_);
  Budget left = budget();
  left.seconds -= spent().count();
  const bool may_shrink = repetitions() == 0 && batch_size_ > least_batch_size();

  const Clock::time_point start = stopwatch.now();
  const Round::Ending ending = round_->time(
      repetitions(), may_shrink ? Seconds(longest_round(left)) : kUnlimited, stopwatch);
  const Seconds taken = stopwatch.now() - start;
  if (ending == Round::Ending::complete) {
    if (repetitions() == 0) observe(taken);
    round_->store();
  } else {
    round_.reset();
  }
  if (ending == Round::Ending::too_long) {
    left.seconds -= taken.count();
    batch_size_ =
        std::max(smaller_batch_size(batch_size_, predicted_cost(), left), least_batch_size());
  }
  stopwatch.settle();
}

void SpeedupComparison::observe(Seconds round) {
  const Seconds allotted(budget().seconds);
  const Seconds spare = allotted - spent() - to_double(kEnoughRepetitions) * round;
  const Seconds for_projections =
      std::clamp(spare, kLeastForProjections * allotted, kMostForProjections * allotted);
  const std::vector<Configuration*> all = active();
  const auto threads_of = [](const Configuration* one) { return one->series.key.threads; };
  const double schedules = to_double(std::ranges::count(all, threads_of(all.front()), threads_of));
  for (Configuration* one : all) {
    if (!one->observe) continue;
    const Watchdog watchdog(one->series.key.solver, kUnlimited);
    one->observe(round_->batch(), placement_.team(threads_of(one)),
                 {solver_.limit_for(0), for_projections / schedules}, one->series);
    if (interrupted()) throw Interrupted{};
  }
}

double SpeedupComparison::widest_margin() const {
  double widest = 0;
  for (const Configuration* one : active()) {
    if (const auto speedups = speedups_of(one->series))
      widest = std::max(widest, speedups->speedup.margin());
  }
  return widest;
}

}  // namespace puzzlebench
