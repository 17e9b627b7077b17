#include "puzzlebench/bench/measure/pilot.hpp"

#include <algorithm>

#include "puzzlebench/bench/measure/statistics.hpp"

namespace puzzlebench {
namespace {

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
  PilotRunner(const Contender& contender, const PilotPlan& plan, Workload& workload,
              const Stopwatch& stopwatch)
      : contender_(contender), plan_(plan), workload_(workload), stopwatch_(stopwatch) {}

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
    pilot_.cases.resize(std::min(pilot_.cases.size(), plan_.kept));
    return pilot_;
  }

 private:
  double time_once(Pass& pass) const {
    constexpr double kTick = 1e-9;
    const Clock::time_point start = stopwatch_.now();
    pass.run(plan_.limit);
    const Timing taken{Seconds(stopwatch_.now() - start).count()};
    return std::max(pass.result().timing.value_or(taken).seconds, kTick);
  }

  PassResult check(const Pass& pass, const Selection& selection) {
    PassResult result =
        checked_result(pass, selection, contender_.series.key.solver, plan_.limit, workload_);
    pilot_.failure = result.failure;
    return result;
  }

  /// An outside program goes on to a full file if it can, since its start-up may hide its speed.
  void try_batches() {
    constexpr double kQuickBatch = 0.03;
    const std::uint64_t most = std::min<std::uint64_t>(workload_.size(), contender_.most);
    const double enough =
        (contender_.outside() ? plan_.limit / 8 : std::min(plan_.batches, plan_.limit / 8)).count();
    for (;; pilot_.batch = std::min(most, pilot_.batch * (contender_.outside() ? 4 : 2))) {
      const Selection selection = workload_.select({0, pilot_.batch});
      const auto pass = contender_.prepare(selection.instances, alone_);
      const double seconds = least_time(*pass, 2, kQuickBatch);
      pilot_.instance_seconds = seconds / static_cast<double>(pilot_.batch);
      if (check(*pass, selection).failure || pilot_.batch == most || seconds >= enough) return;
    }
  }

  /// A quick pass keeps the least of a few times, since an interruption would swamp it.
  double least_time(Pass& pass, int most_tries, double quick) const {
    double least = time_once(pass);
    for (int tries = 1; tries < most_tries && least < quick; ++tries) {
      least = std::min(least, time_once(pass));
    }
    return least;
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
      const double seconds = least_time(*pass, 3, quick);
      const PassResult result = check(*pass, one);
      if (result.failure) return;
      Case& added = pilot_.cases.emplace_back(
          Case{one.places[0] + 1, std::nullopt, result.work(), result.results[0].answer});
      if (seconds > kClearOfStartup * startup) added.seconds = seconds - startup;
    } while (pilot_.cases.size() < workload_.size() && stopwatch_.now() - start < plan_.singles);
  }

  const Contender& contender_;
  const PilotPlan& plan_;
  Workload& workload_;
  const Stopwatch& stopwatch_;
  Workers alone_;
  Pilot pilot_;
};

}  // namespace

Pilot run_pilot(const Contender& contender, const PilotPlan& plan, Workload& workload,
                const Stopwatch& stopwatch) {
  return PilotRunner(contender, plan, workload, stopwatch).run();
}

}  // namespace puzzlebench
