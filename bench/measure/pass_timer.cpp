#include "puzzlebench/bench/measure/pass_timer.hpp"

#include <algorithm>

#include "puzzlebench/bench/measure/statistics.hpp"
#include "puzzlebench/bench/terminal/watchdog.hpp"

namespace puzzlebench {

PassTimer::TimedResult PassTimer::time_once(Pass& pass, const Selection& selection) const {
  constexpr double kTick = 1e-9;
  Timing taken;
  bool overdue = false;  // It has ignored its time limit.
  {
    const Watchdog watchdog(series_.key.solver, limit_);
    const Clock::time_point start = stopwatch_.now();
    pass.run(limit_);
    taken.seconds = Seconds(stopwatch_.now() - start).count();
    overdue = watchdog.overdue();
  }
  PassResult result = checked_result(pass, selection, series_, limit_, workload_);
  if (overdue && !result.failure) result.failure = out_of_time(limit_, 0);
  return {std::max(result.timing.value_or(taken).seconds, kTick), result};
}

PassTimer::TimedResult PassTimer::time(const Selection& selection, int most_tries,
                                       double quick) const {
  const Workers alone;
  const std::unique_ptr<Pass> pass = contender_.prepare(selection.instances, alone);
  TimedResult least = time_once(*pass, selection);
  for (int tries = 1; tries < most_tries && least.seconds < quick && !least.result.failure;
       ++tries) {
    const TimedResult next = time_once(*pass, selection);
    least = {std::min(least.seconds, next.seconds), next.result};
  }
  return least;
}

PassTimer::TimedCase PassTimer::time_instance(std::size_t index, double typical) const {
  constexpr int kTries = 3;
  constexpr double kQuickLaunch = 0.01;  // Starting a process is noisier than calling a function.
  constexpr double kFarLonger = 10;
  const Selection one = workload_.select({index, 1});
  auto [seconds, result] =
      time(one, kTries, contender_.is_program() ? kQuickLaunch : kSliceSeconds);
  const bool looks_interrupted =
      seconds > std::max(kSliceSeconds, kFarLonger * typical) && seconds < kLongestInterruption;
  if (looks_interrupted && !result.failure) {
    const TimedResult again = time(one, 1, 0);
    seconds = std::min(seconds, again.seconds);
    result = again.result;
  }
  const std::uint64_t number = one.places[0] + 1;
  if (result.failure) return {{number}, result.failure};
  return {{number, seconds, result.work(), result.results[0].answer}};
}

std::optional<InstanceTimes> summarise_cases(std::span<const Case> cases) {
  std::vector<double> seconds;
  for (const Case& one : cases) {
    if (!one.seconds) return std::nullopt;
    seconds.push_back(*one.seconds);
  }
  if (seconds.empty()) return std::nullopt;
  std::ranges::sort(seconds);
  return InstanceTimes{quantile(seconds, 0.5), quantile(seconds, 0.99), seconds.back(),
                       std::ranges::max(cases, {}, &Case::seconds).number, cases.size()};
}

}  // namespace puzzlebench
