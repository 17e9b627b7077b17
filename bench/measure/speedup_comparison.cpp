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

/// Short passes are repeated so that a batch's time gives no more than about this many rounds.
constexpr double kMostRounds = 64;

/// The least and the greatest part of a batch's time that its projections get.
constexpr double kLeastForProjections = 0.1;
constexpr double kMostForProjections = 0.3;

}  // namespace

std::vector<Measurement> SpeedupComparison::active() const {
  return serial_.series->failure ? std::vector<Measurement>() : Comparison::active();
}

// In units of a solver's claim in a serial comparison, where pairing cancels most of the noise.
double SpeedupComparison::weight() const {
  constexpr double kMinor = 2;
  constexpr double kMajor = 8;
  if (active().empty()) return 0;
  return minor_ ? kMinor : kMajor;
}

void SpeedupComparison::allot(const TimeShare& time) {
  Comparison::allot(time);
  if (active().empty()) return;
  const Measurement first = active().front();
  batch_size_ = repetitions() > 0 ? first.series->instances / first.contender->arrangement.copies()
                                  : std::max(batch_size(workload_->size(), predicted_cost(), time),
                                             least_batch_size());
}

// On too small a file a program would be timed mostly on its start-up, and could not fill its
// threads.
std::uint64_t SpeedupComparison::least_batch_size() const {
  const std::vector<Measurement> all = active();
  if (time().sample > 0) return std::min<std::uint64_t>(time().sample, workload_->size());
  if (all.empty() || !serial_.contender->is_program()) return 1;
  const std::uint64_t enough =
      std::max(serial_.pilot->batch, kInstancesPerThread * all.back().series->key.threads);
  return std::min({enough, serial_.contender->cases_per_file, std::uint64_t{workload_->size()}});
}

std::uint64_t SpeedupComparison::control_size() const {
  const double instances = kControlSeconds / serial_.pilot->instance_seconds;
  return static_cast<std::uint64_t>(
      std::clamp(instances, 1.0, static_cast<double>(workload_->size())));
}

// It takes every speedup to be ideal. The first round shows whether the batch really fits.
RoundCost SpeedupComparison::predicted_cost() const {
  RoundCost cost;
  double serial_passes = 1;
  std::map<int, double> control_passes{{1, 1}};  // In units of the serial one, by threads.
  const std::vector<Measurement> all = active();
  for (const Measurement& one : all) {
    const Arrangement& arrangement = one.contender->arrangement;
    const int cores = std::min(arrangement.threads, placement_->machine().usable_cores);
    serial_passes += std::max(static_cast<double>(arrangement.copies()) / cores,
                              kLeastParallelShare / static_cast<double>(all.size()));
    control_passes[arrangement.threads] = static_cast<double>(arrangement.threads) / cores;
    cost.enough = std::max(cost.enough, one.contender->cases_per_file);
    if (!spreads_instances(arrangement.schedule)) continue;
    cost.enough = std::max(cost.enough,
                           kInstancesPerThread * arrangement.chunking.grain * arrangement.threads);
  }
  const Pilot& pilot = *serial_.pilot;
  cost.instance_seconds = serial_passes * pilot.instance_seconds;
  cost.optimistic_seconds = serial_passes * pilot.optimistic_seconds;
  for (const auto& [threads, passes] : control_passes)
    cost.control_seconds += passes * static_cast<double>(control_size()) * pilot.instance_seconds;
  return cost;
}

RoundPlan SpeedupComparison::round_plan() const {
  RoundPlan plan{serial_, active(), batch_size_, std::min(control_size(), batch_size_)};
  const auto passes = static_cast<double>(1 + plan.parallel.size());
  const double filling = time().blocks > 0 ? 0 : time().seconds / (kMostRounds * passes);
  plan.shortest_timing = std::max({kShortestTiming, time().min_time, filling});
  return plan;
}

void SpeedupComparison::add_repetition(const Stopwatch& stopwatch) {
  if (!round_) round_ = std::make_unique<Round>(round_plan(), *workload_, *placement_);
  TimeShare left = time();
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
    left.seconds -= taken.count();
    if (ending == Round::Ending::too_long)
      batch_size_ =
          std::max(smaller_batch_size(batch_size_, predicted_cost(), left), least_batch_size());
    round_.reset();
  }
  stopwatch.settle();
}

void SpeedupComparison::observe(Seconds round) {
  const std::vector<Measurement> all = active();
  const Seconds spare = allotted() - spent() - static_cast<double>(kEnoughRepetitions) * round;
  const Seconds for_projections =
      std::clamp(spare, kLeastForProjections * allotted(), kMostForProjections * allotted());
  const auto threads_of = [](const Measurement& one) { return one.series->key.threads; };
  const auto schedules =
      static_cast<double>(std::ranges::count(all, threads_of(all.front()), threads_of));
  for (const Measurement& one : all) {
    if (!one.contender->observe) continue;
    const ObservationLimits limits{one.limit_for(0), for_projections / schedules};
    const Watchdog watchdog(one.series->key.solver, kUnlimited);
    one.contender->observe(round_->batch(), placement_->team(threads_of(one)), limits, *one.series);
    if (interrupted()) throw Interrupted{};
  }
}

double SpeedupComparison::widest_margin(const Run& /*run*/) const {
  double widest = 0;
  for (const Measurement& one : active()) {
    if (const auto speedups = speedups_of(*one.series))
      widest = std::max(widest, speedups->own.margin());
  }
  return widest;
}

}  // namespace puzzlebench
