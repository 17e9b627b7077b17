#include "puzzlebench/bench/measure/unpaired.hpp"

#include <algorithm>
#include <map>

#include "puzzlebench/bench/measure/statistics.hpp"
#include "puzzlebench/bench/terminal/watchdog.hpp"

namespace puzzlebench {
namespace {

/// Reads the wall clock directly, as Google Benchmark would take longer than most instances do.
Stopwatch with_plain_clock(Stopwatch stopwatch) {
  stopwatch.time = [now = stopwatch.now](std::uint64_t /*once*/, FunctionRef<void()> pass) {
    const Clock::time_point start = now();
    pass();
    return Timing{Seconds(std::max(now() - start, Clock::duration(1))).count()};
  };
  return stopwatch;
}

/// A wrong answer is reported as such, even if it came late.
PassResult time_and_check(Pass& pass, const Solver& solver, const Selection& selection,
                          Workload& workload, const Stopwatch& stopwatch) {
  PassResult result;
  bool overdue = false;
  {  // Finding the expected answers is not the solver's time.
    const Watchdog watchdog(solver.serial().key.solver, solver.limit);
    result = pass.time(1, solver.limit, stopwatch);
    overdue = watchdog.overdue();
  }
  result = checked(std::move(result), selection, solver.serial(), solver.limit, workload);
  if (overdue && !result.failure) result.failure = out_of_time(solver.limit, 0);
  return result;
}

// A solver that has dropped out has no series in the run, and so nowhere to keep its times.
bool needs_case(const Solver& solver, std::size_t index) {
  const Series& series = solver.serial();
  const bool dropped_out = series.failure && solver.may_drop_out;
  return series.cases.size() == index && !series.wrong() && !dropped_out;
}

}  // namespace

PassResult time_alone(const Solver& solver, const Selection& selection, int tries, double quick,
                      Workload& workload, const Stopwatch& stopwatch) {
  const Workers alone;
  const Stopwatch plain = with_plain_clock(stopwatch);
  const auto pass = solver.configurations.front().prepare(selection.instances, alone);
  for (double least = kUnlimited.count();;) {
    PassResult result = time_and_check(*pass, solver, selection, workload, plain);
    least = result.timing.seconds = std::min(least, result.timing.seconds);
    if (--tries == 0 || least >= quick || result.failure) return result;
  }
}

std::optional<Failure> time_next_case(const Solver& solver, std::vector<Case>& cases,
                                      Workload& workload, const Stopwatch& stopwatch) {
  constexpr int kTries = 3;              // The chance that all are interrupted is negligible.
  constexpr double kQuickLaunch = 0.01;  // Starting a process is noisier than calling a function.
  constexpr double kSuspicious = 10;     // So many times the mean may be an interruption.
  const Selection one = workload.select({cases.size(), 1});
  const double quick = solver.is_program() ? kQuickLaunch : kSliceSeconds;
  PassResult result = time_alone(solver, one, kTries, quick, workload, stopwatch);
  double seconds = result.timing.seconds;
  if (!result.failure && seconds < kLongestInterruption &&
      seconds > std::max(kSliceSeconds, kSuspicious * solver.pilot.instance_seconds)) {
    result = time_alone(solver, one, 1, 0, workload, stopwatch);
    seconds = std::min(seconds, result.timing.seconds);
  }
  const std::uint64_t number = one.indices[0] + 1;
  if (!result.failure) {
    cases.push_back({number, seconds, result.work(), result.results[0].answer});
  } else if (result.failure->out_of_time) {
    cases.push_back({number});
  }
  return result.failure;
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

void time_every_instance(std::span<Solver> solvers, Workload& workload, const Stopwatch& stopwatch,
                         FunctionRef<void(double)> on_progress) {
  std::map<const Solver*, std::size_t> timeouts;
  for (const Solver& solver : solvers)
    timeouts[&solver] =
        std::ranges::count(solver.serial().cases, std::optional<double>(), &Case::seconds);

  for (std::size_t index = 0; index < workload.size(); ++index) {
    on_progress(to_double(index) / to_double(workload.size()));
    for (Solver& solver : solvers) {
      if (!needs_case(solver, index) || timeouts[&solver] >= kMostTimeouts) continue;
      const auto failure = time_next_case(solver, solver.serial().cases, workload, stopwatch);
      if (failure && failure->out_of_time) ++timeouts[&solver];
      if (failure && !failure->out_of_time) solver.serial().failure = failure;
    }
  }
  for (Solver& solver : solvers)
    solver.serial().instance_times = summarise_cases(solver.serial().cases);
}

}  // namespace puzzlebench
