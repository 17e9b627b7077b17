#include "puzzlebench/bench/measure/pilot.hpp"

#include <algorithm>

#include "puzzlebench/bench/measure/pass_timer.hpp"
#include "puzzlebench/bench/terminal/watchdog.hpp"

namespace puzzlebench {
namespace {

double sum_of(const std::vector<Case>& cases) {
  double sum = 0;
  for (const Case& one : cases) sum += one.seconds.value_or(0);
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
    pilot_.instance_times = summarise_cases(pilot_.cases);
    const InstanceTimes times = pilot_.instance_times.value_or(InstanceTimes{});
    pilot_.optimistic_seconds = pilot_.instance_seconds;
    if (times.timed > 1) {
      const double without_worst =
          (sum_of(pilot_.cases) - times.worst) / static_cast<double>(times.timed - 1);
      pilot_.optimistic_seconds = std::min(pilot_.optimistic_seconds, without_worst);
    }
    if (pilot_.cases.size() > pilot_.batch && !contender_.is_program()) {
      pilot_.instance_seconds = sum_of(pilot_.cases) / static_cast<double>(pilot_.cases.size());
    }
    count_whole_work();
    pilot_.cases.resize(std::min(pilot_.cases.size(), plan_.kept));
    return pilot_;
  }

 private:
  /// A program goes on to a full file, unless that might pass the time limit.
  void try_batches() {
    constexpr int kHeadroom = 8;  // The next batch is up to 4 times as large, and may be harder.
    const bool program = contender_.is_program();
    const std::uint64_t most =
        program ? std::min(workload_.size(), contender_.cases_per_file) : workload_.size();
    const Seconds enough = std::min(program ? kUnlimited : plan_.batches, plan_.limit / kHeadroom);
    if (contender_.needs_full_files) pilot_.batch = most;
    for (;; pilot_.batch = std::min(most, pilot_.batch * (program ? 4 : 2))) {
      const auto [seconds, result] =
          timer_.time(workload_.select({0, pilot_.batch}), 2, kLongestInterruption);
      pilot_.instance_seconds = seconds / static_cast<double>(pilot_.batch);
      pilot_.failure = result.failure;
      if (!program) pilot_.batch_work.push_back({pilot_.batch, result.work()});
      if (result.failure || pilot_.batch == most || Seconds(seconds) >= enough) return;
    }
  }

  /// For a variant whose work depends on the slicing. A pass that turns out too long is dropped.
  void count_whole_work() {
    const Seconds predicted(static_cast<double>(workload_.size()) * pilot_.instance_seconds);
    if (!contender_.sweeps() || pilot_.batch == workload_.size() || predicted > plan_.whole) return;
    const Workers alone;
    const auto pass = contender_.prepare(workload_.instances(), alone);
    const Watchdog watchdog(series_.key.solver, 2 * plan_.whole);
    pass->run(2 * plan_.whole);
    if (const PassResult result = pass->result();
        std::ranges::all_of(result.results, &Result::finished))
      pilot_.batch_work.push_back({workload_.size(), result.work()});
  }

  void time_singles() {
    const Clock::time_point start = stopwatch_.now();
    do {
      const auto [instance, failure] =
          timer_.time_instance(pilot_.cases.size(), pilot_.instance_seconds);
      pilot_.failure = failure;
      pilot_.cases.push_back(instance);
    } while (!pilot_.failure && pilot_.cases.size() < workload_.size() &&
             stopwatch_.now() - start < plan_.singles);
  }

  const Contender& contender_;
  const Series& series_;
  const PilotPlan& plan_;
  Workload& workload_;
  const Stopwatch& stopwatch_;
  PassTimer timer_{contender_, series_, plan_.limit, workload_, stopwatch_};
  Pilot pilot_;
};

}  // namespace

Pilot run_pilot(const Contender& contender, const Series& series, const PilotPlan& plan,
                Workload& workload, const Stopwatch& stopwatch) {
  return PilotRunner(contender, series, plan, workload, stopwatch).run();
}

}  // namespace puzzlebench
