#include "puzzlebench/bench/measure/round.hpp"

#include <algorithm>
#include <cmath>

#include "puzzlebench/bench/terminal/watchdog.hpp"

namespace puzzlebench {

Round::Round(Solver& solver, const RoundPlan& plan, Workload& workload, Placement& placement)
    : solver_(solver),
      plan_(plan),
      workload_(workload),
      placement_(placement),
      batch_(workload.select({0, plan.batch_size})),
      control_(workload.select({0, plan.control_size})) {
  for (Configuration& one : solver.configurations) {
    if (!one.series.failure) steps_.push_back({&one});
  }
  parallel_steps_ = steps_.size() - 1;
  for (Configuration& one : solver.parallel()) {
    if (one.series.failure || !one.control || find_control(one.series.key.threads) != nullptr)
      continue;
    if (find_control(1) == nullptr) steps_.push_back({&solver.configurations.front(), true});
    steps_.push_back({&one, true});
  }
}

const Round::Step* Round::find_control(int threads) const {
  const auto found = std::ranges::find_if(steps_, [&](const Step& step) {
    return step.is_control && step.configuration->series.key.threads == threads;
  });
  return found == steps_.end() ? nullptr : &*found;
}

// The limit allows for threads that gain nothing, even where each has a copy of the instances.
Seconds Round::limit_of(const Step& step) const {
  const Key& key = step.configuration->series.key;
  return solver_.limit_for(to_double(step.is_control ? plan_.control_size * key.threads
                                                     : plan_.batch_size * key.copies()));
}

// A variant has time limits only in the first round: watching the clock would slow quick instances
// down. A program always has them, since a deadlock may come in any round.
Round::Ending Round::time(std::size_t index, Seconds allowed, const Stopwatch& stopwatch) {
  took_control_ = spent_on_control_ <= spent_on_batch_;
  for (std::size_t done = 0; done < steps_.size(); ++done) {
    Step& step = steps_[index % 2 == 0 ? done : steps_.size() - 1 - done];
    if (step.is_control && !took_control_) continue;
    Seconds limit = index == 0 || solver_.is_program() ? limit_of(step) : kUnlimited;
    if (!step.is_control) limit = std::min(limit, allowed);

    const Clock::time_point start = stopwatch.now();
    if (const std::optional<Failure> failure = time_step(step, index, limit, stopwatch)) {
      if (failure->out_of_time && !step.is_control && allowed != kUnlimited)
        return Ending::too_long;
      step.configuration->series.failure = failure;
      return Ending::failed;
    }
    (step.is_control ? spent_on_control_ : spent_on_batch_) += stopwatch.now() - start;
    allowed -= Seconds(step.timing.seconds);
  }
  return Ending::complete;
}

std::optional<Failure> Round::time_step(Step& step, std::size_t index, Seconds limit,
                                        const Stopwatch& stopwatch) {
  const Configuration& configuration = *step.configuration;
  const Key& key = configuration.series.key;
  const Selection& selection = step.is_control ? control_ : batch_;
  const Prepare& prepare =
      step.is_control && !key.serial() ? configuration.control : configuration.prepare;
  // A program's own threads need the cores, which a team of ours would spin on for a while.
  const bool needs_team = !key.serial() && (step.is_control || !solver_.is_program());
  const Workers& workers = needs_team ? placement_.team(key.threads) : alone_;

  // A program on one core takes the core that it is prepared on.
  std::unique_ptr<Pass> pass;
  const auto prepare_it = [&] { pass = prepare(selection.instances, workers); };
  key.threads == 1 ? placement_.run_serially(index, prepare_it) : prepare_it();

  PassResult result;
  const auto time_it = [&] {
    const Watchdog watchdog(key.solver, to_double(step.iterations) * limit_of(step));
    stopwatch.settle();
    workers.gather();
    result = pass->time(step.iterations, limit, stopwatch);
  };
  const bool calibrates = step.iterations == 0;
  if (calibrates) step.iterations = 1;
  for (;; step.iterations = iterations_needed(step)) {
    key.serial() ? placement_.run_serially(index, time_it) : workers.enter(time_it);
    result = checked(std::move(result), selection, configuration.series, limit, workload_);
    if (result.failure) return result.failure;
    step.timing = result.timing;
    step.work = result.work();
    step.peak_bytes = std::max(step.peak_bytes, result.peak_bytes);
    if (!calibrates || iterations_needed(step) <= step.iterations) return std::nullopt;
  }
}

std::uint64_t Round::iterations_needed(const Step& step) const {
  const double seconds = step.timing.seconds;
  if (step.is_control) return static_cast<std::uint64_t>(std::ceil(kShortestTiming / seconds));
  const double for_each_parallel_step =
      kParallelTimeFraction * steps_.front().timing.seconds / to_double(parallel_steps_);
  return static_cast<std::uint64_t>(
      std::max(std::ceil(plan_.shortest_timing / seconds), for_each_parallel_step / seconds));
}

Controls Round::controls_for(const Key& key) const {
  const Step& serial = steps_.front();
  const double copies = to_double(key.copies());
  const double seconds = serial.timing.seconds * copies;
  Controls controls{seconds, serial.work * key.copies(), seconds};
  controls.serial_cpu_seconds = serial.timing.cpu_seconds * copies;
  const Step* const alone = find_control(1);
  const Step* const together = find_control(key.threads);
  if (together == alone || together == nullptr) return controls;
  const ControlReadings latest{plan_.control_size, alone->timing.seconds, together->timing.seconds};
  const double hardware_limit = key.threads * latest.alone_seconds / latest.together_seconds;
  controls.at_limit_seconds = seconds / hardware_limit;
  if (took_control_) controls.readings = latest;
  return controls;
}

void Round::store() const {
  for (const Step& step : std::span(steps_).subspan(1, parallel_steps_)) {
    const Key& key = step.configuration->series.key;
    Series& series = step.configuration->series;
    series.instances = plan_.batch_size * key.copies();
    series.slice_plan.iterations = step.iterations;
    series.peak_bytes = std::max(series.peak_bytes, step.peak_bytes);
    if (series.is_program()) {
      series.slice_plan.unit = std::min(solver_.cases_per_file, series.instances);
      series.launches = units_in(series.instances, series.slice_plan.unit);
    } else {
      series.placement = place_threads(placement_.machine().topology, key.threads);
    }
    series.repetitions.push_back(
        {.timing = step.timing,
         .work = step.work,
         .startup = to_double(series.launches) * solver_.startup,
         .sampled = plan_.batch_size < workload_.size() ? plan_.batch_size : 0,
         .controls = controls_for(key)});
  }
}

}  // namespace puzzlebench
