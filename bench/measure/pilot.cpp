#include "puzzlebench/bench/measure/pilot.hpp"

#include <algorithm>

#include "puzzlebench/bench/measure/statistics.hpp"
#include "puzzlebench/bench/terminal/watchdog.hpp"

namespace puzzlebench {
namespace {

/// A few of the time slices that the system gives another process.
constexpr double kLongestInterruption = 0.03;

double seconds_of(const Case& one) { return one.seconds.value_or(0); }

InstanceTimes summarise(const std::vector<Case>& cases) {
  std::vector<double> seconds(cases.size());
  std::ranges::transform(cases, seconds.begin(), seconds_of);
  std::ranges::sort(seconds);
  return {quantile(seconds, 0.5), quantile(seconds, 0.99), seconds.back(),
          std::ranges::max(cases, {}, seconds_of).number, cases.size()};
}

double sum_of(const std::vector<Case>& cases) {
  double sum = 0;
  for (const Case& one : cases) sum += seconds_of(one);
  return sum;
}

class PilotRunner {
 public:
  PilotRunner(const Contender& contender, const Series& series, const PilotPlan& plan,
              Workload& workload, const Stopwatch& stopwatch)
      : contender_(contender),
        series_(series),
        plan_(plan),
        workload_(workload),
        stopwatch_(stopwatch) {}

  Pilot run() {
    try_batches();
    if (!pilot_.failure) time_singles();
    if (pilot_.failure) return {pilot_.failure};
    const InstanceTimes& times = pilot_.instance_times.emplace(summarise(pilot_.cases));
    pilot_.optimistic_seconds = pilot_.instance_seconds;
    if (times.timed > 1) {
      const double without_worst =
          (sum_of(pilot_.cases) - times.worst) / static_cast<double>(times.timed - 1);
      pilot_.optimistic_seconds = std::min(pilot_.optimistic_seconds, without_worst);
    }
    if (pilot_.cases.size() > pilot_.batch && !contender_.outside()) {
      pilot_.instance_seconds = sum_of(pilot_.cases) / static_cast<double>(pilot_.cases.size());
    }
    count_whole_work();
    pilot_.cases.resize(std::min(pilot_.cases.size(), plan_.kept));
    return pilot_;
  }

 private:
  double time_once(Pass& pass) {
    constexpr double kTick = 1e-9;
    const Watchdog watchdog(series_.key.solver, plan_.limit);
    const Clock::time_point start = stopwatch_.now();
    pass.run(plan_.limit);
    const Timing taken{Seconds(stopwatch_.now() - start).count()};
    overdue_ = watchdog.overdue();
    return std::max(pass.result().timing.value_or(taken).seconds, kTick);
  }

  PassResult check(const Pass& pass, const Selection& selection) {
    PassResult result = checked_result(pass, selection, series_, plan_.limit, workload_);
    if (overdue_ && !result.failure) result.failure = out_of_time(plan_.limit, 0);
    pilot_.failure = result.failure;
    return result;
  }

  /// An outside program goes on to a full file if it can, since its start-up may hide its speed.
  void try_batches() {
    const std::uint64_t most = std::min<std::uint64_t>(workload_.size(), contender_.most);
    const double enough =
        (contender_.outside() ? plan_.limit / 8 : std::min(plan_.batches, plan_.limit / 8)).count();
    for (;; pilot_.batch = std::min(most, pilot_.batch * (contender_.outside() ? 4 : 2))) {
      const Selection selection = workload_.select({0, pilot_.batch});
      const auto pass = contender_.prepare(selection.instances, alone_);
      const double seconds = least_time(*pass, 2, kLongestInterruption);
      pilot_.instance_seconds = seconds / static_cast<double>(pilot_.batch);
      const PassResult result = check(*pass, selection);
      if (!contender_.outside()) pilot_.batch_work.push_back({pilot_.batch, result.work()});
      if (result.failure || pilot_.batch == most || seconds >= enough) return;
    }
  }

  /// For a variant whose work depends on the slicing. A pass that turns out too long is dropped.
  void count_whole_work() {
    const Seconds predicted(static_cast<double>(workload_.size()) * pilot_.instance_seconds);
    if (!contender_.sweeps() || pilot_.batch == workload_.size() || predicted > plan_.whole) return;
    const auto pass = contender_.prepare(workload_.instances(), alone_);
    const Watchdog watchdog(series_.key.solver, 2 * plan_.whole);
    pass->run(2 * plan_.whole);
    if (const PassResult result = pass->result();
        std::ranges::all_of(result.results, &Result::finished))
      pilot_.batch_work.push_back({workload_.size(), result.work()});
  }

  /// A quick pass keeps the least of a few times, since an interruption would swamp it.
  double least_time(Pass& pass, int most_tries, double quick) {
    double least = time_once(pass);
    for (int tries = 1; tries < most_tries && least < quick; ++tries) {
      least = std::min(least, time_once(pass));
    }
    return least;
  }

  /// Whether an instance took far longer than the others, but no longer than an interruption may.
  [[nodiscard]] bool looks_interrupted(double seconds) const {
    constexpr double kFarLonger = 10;
    return seconds > std::max(kSliceSeconds, kFarLonger * pilot_.instance_seconds) &&
           seconds < kLongestInterruption;
  }

  void time_singles() {
    constexpr double kClearOfStartup = 1.25;
    const double quick = contender_.outside() ? 10 * kSliceSeconds : kSliceSeconds;
    const double startup =
        contender_.outside() ? least_time(*contender_.control({}, alone_), 3, quick) : 0;
    const Clock::time_point start = stopwatch_.now();
    do {
      const Selection one = workload_.select({pilot_.cases.size(), 1});
      const auto pass = contender_.prepare(one.instances, alone_);
      double seconds = least_time(*pass, 3, quick);
      if (looks_interrupted(seconds - startup)) seconds = std::min(seconds, time_once(*pass));
      const PassResult result = check(*pass, one);
      if (result.failure) return;
      Case& added = pilot_.cases.emplace_back(
          Case{one.places[0] + 1, std::nullopt, result.work(), result.results[0].answer});
      if (seconds > kClearOfStartup * startup) added.seconds = seconds - startup;
    } while (pilot_.cases.size() < workload_.size() && stopwatch_.now() - start < plan_.singles);
  }

  const Contender& contender_;
  const Series& series_;
  const PilotPlan& plan_;
  Workload& workload_;
  const Stopwatch& stopwatch_;
  Workers alone_;
  Pilot pilot_;
  bool overdue_ = false;  // It has ignored its time limit.
};

}  // namespace

Pilot run_pilot(const Contender& contender, const Series& series, const PilotPlan& plan,
                Workload& workload, const Stopwatch& stopwatch) {
  return PilotRunner(contender, series, plan, workload, stopwatch).run();
}

}  // namespace puzzlebench
