#include "puzzlebench/bench/measure/round.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "puzzlebench/bench/terminal/watchdog.hpp"

namespace puzzlebench {

Round::Round(RoundPlan plan, Workload& workload, Placement& placement)
    : plan_(std::move(plan)),
      workload_(workload),
      placement_(placement),
      batch_(workload.select({0, plan_.batch_size})),
      control_(workload.select({0, plan_.control_size})) {
  const Measurement& serial = plan_.serial;
  passes_.push_back({serial, &serial.contender->prepare});
  for (const Measurement& one : plan_.parallel) passes_.push_back({one, &one.contender->prepare});
  for (const Measurement& one : plan_.parallel) {
    if (!one.contender->control || find_control(one.series->key.threads) != nullptr) continue;
    if (find_control(1) == nullptr) passes_.push_back({serial, &serial.contender->prepare, true});
    passes_.push_back({one, &one.contender->control, true});
  }
}

const Round::TimedPass* Round::find_control(int threads) const {
  const auto found = std::ranges::find_if(passes_, [&](const TimedPass& timed) {
    return timed.is_control && timed.owner.series->key.threads == threads;
  });
  return found == passes_.end() ? nullptr : &*found;
}

// It allows for a schedule that gains nothing, with a copy of the instances for each thread.
Seconds Round::first_limit(const TimedPass& timed) const {
  const Arrangement& arrangement = timed.owner.contender->arrangement;
  const std::uint64_t instances = timed.is_control ? plan_.control_size * arrangement.threads
                                                   : plan_.batch_size * arrangement.copies();
  return timed.owner.limit_for(static_cast<double>(instances));
}

// A variant has time limits only in the first round: watching the clock would slow quick instances
// down. A program always has them, since a deadlock may come in any round.
Round::Ending Round::time(std::size_t index, Seconds allowed, const Stopwatch& stopwatch) {
  with_control_ = spent_on_control_ <= spent_on_batch_;
  for (std::size_t step = 0; step < passes_.size(); ++step) {
    TimedPass& timed = passes_[index % 2 == 0 ? step : passes_.size() - 1 - step];
    if (timed.is_control && !with_control_) continue;
    Seconds limit =
        index == 0 || timed.owner.series->is_program() ? first_limit(timed) : kUnlimited;
    if (!timed.is_control) limit = std::min(limit, allowed);

    const Clock::time_point start = stopwatch.now();
    if (const std::optional<Failure> failure = time_pass(timed, index, limit, stopwatch)) {
      if (failure->out_of_time && !timed.is_control && allowed != kUnlimited)
        return Ending::too_long;
      timed.owner.series->failure = failure;
      return Ending::failed;
    }
    (timed.is_control ? spent_on_control_ : spent_on_batch_) += stopwatch.now() - start;
    allowed -= Seconds(timed.timing.seconds);
  }
  return Ending::complete;
}

// A program's own threads need the cores, which a team of ours would spin on for a while.
const Workers& Round::workers_of(const TimedPass& timed) {
  const Series& series = *timed.owner.series;
  const bool alone = series.key.serial() || (series.is_program() && !timed.is_control);
  return alone ? alone_ : placement_.team(series.key.threads);
}

std::optional<Failure> Round::time_pass(TimedPass& timed, std::size_t index, Seconds limit,
                                        const Stopwatch& stopwatch) {
  const Selection& selection = timed.is_control ? control_ : batch_;
  std::unique_ptr<Pass> pass;
  const auto prepare = [&] { pass = (*timed.prepare)(selection.instances, workers_of(timed)); };
  // A program on one core takes the one that it is prepared on.
  timed.owner.series->key.threads == 1 ? placement_.run_serially(index, prepare) : prepare();

  if (timed.iterations > 0) return take_timing(timed, *pass, index, limit, stopwatch);
  for (timed.iterations = 1;;) {
    if (auto failure = take_timing(timed, *pass, index, limit, stopwatch)) return failure;
    const std::uint64_t needed = iterations_needed(timed);
    if (needed <= timed.iterations) return std::nullopt;
    timed.iterations = needed;
  }
}

// A variant's passes are timed together. A program's are timed and checked one by one.
std::optional<Failure> Round::take_timing(TimedPass& timed, Pass& pass, std::size_t index,
                                          Seconds limit, const Stopwatch& stopwatch) {
  const Series& series = *timed.owner.series;
  const Workers& workers = workers_of(timed);
  const std::uint64_t readings = series.is_program() ? timed.iterations : 1;
  const std::uint64_t passes = timed.iterations / readings;
  timed.timing = {.iterations = timed.iterations};
  for (std::uint64_t done = 0; done < readings; ++done) {
    Timing reading;
    const auto time_it = [&] {
      const Watchdog watchdog(series.key.solver, static_cast<double>(passes) * first_limit(timed));
      stopwatch.settle();
      workers.gather();
      reading = stopwatch.time(passes, [&] { pass.run(limit); });
    };
    series.key.serial() ? placement_.run_serially(index, time_it) : workers.enter(time_it);
    const PassResult result =
        checked_result(pass, timed.is_control ? control_ : batch_, series, limit, workload_);
    if (result.failure) return result.failure;
    reading = result.timing.value_or(reading);
    timed.timing.seconds += reading.seconds / static_cast<double>(readings);
    timed.timing.cpu_seconds += reading.cpu_seconds / static_cast<double>(readings);
    timed.work = result.work();
    timed.peak_bytes = std::max(timed.peak_bytes, result.peak_bytes);
  }
  return std::nullopt;
}

std::uint64_t Round::iterations_needed(const TimedPass& timed) const {
  const double seconds = timed.timing.seconds;
  if (timed.is_control) return static_cast<std::uint64_t>(std::ceil(kShortestTiming / seconds));
  const double share = kLeastParallelShare * passes_.front().timing.seconds /
                       static_cast<double>(plan_.parallel.size());
  return static_cast<std::uint64_t>(
      std::max(std::ceil(plan_.shortest_timing / seconds), share / seconds));
}

Controls Round::controls_for(const Arrangement& arrangement) const {
  const TimedPass& serial = passes_.front();
  const auto copies = static_cast<double>(arrangement.copies());
  const double seconds = serial.timing.seconds * copies;
  Controls controls{seconds, serial.work * arrangement.copies(), seconds};
  controls.serial_cpu_seconds = serial.timing.cpu_seconds * copies;
  const TimedPass* const alone = find_control(1);
  const TimedPass* const together = find_control(arrangement.threads);
  if (together == alone || together == nullptr) return controls;
  const ControlReadings latest{plan_.control_size, alone->timing.seconds, together->timing.seconds};
  const double hardware_limit =
      arrangement.threads * latest.alone_seconds / latest.together_seconds;
  controls.machine_seconds = seconds / hardware_limit;
  if (with_control_) controls.readings = latest;
  return controls;
}

void Round::store() const {
  for (const TimedPass& timed : std::span(passes_).subspan(1, plan_.parallel.size())) {
    const Contender& contender = *timed.owner.contender;
    const Arrangement& arrangement = contender.arrangement;
    Series& series = *timed.owner.series;
    series.instances = plan_.batch_size * arrangement.copies();
    series.cut.iterations = timed.iterations;
    series.peak_bytes = std::max(series.peak_bytes, timed.peak_bytes);
    if (series.is_program()) {
      series.cut.unit = std::min(contender.cases_per_file, series.instances);
      series.launches = units_in(series.instances, series.cut.unit);
    } else {
      series.placement = place_threads(placement_.machine().topology, arrangement.threads);
    }
    series.repetitions.push_back(
        {.timing = timed.timing,
         .work = timed.work,
         .startup = static_cast<double>(series.launches) * contender.startup,
         .sampled = plan_.batch_size < workload_.size() ? plan_.batch_size : 0,
         .controls = controls_for(arrangement)});
  }
}

}  // namespace puzzlebench
