#include "puzzlebench/bench/diff/pairing.hpp"

#include <sched.h>

#include <algorithm>
#include <cmath>

#include "puzzlebench/bench/measure/batch_size.hpp"
#include "puzzlebench/bench/measure/pilot.hpp"
#include "puzzlebench/bench/measure/serial_comparison.hpp"
#include "puzzlebench/core/schedule/threads.hpp"

namespace puzzlebench {
namespace {

/// Each process has a small bias of its own, and each block starts a new pair of processes. The
/// biases of this many pairs average out to a fraction of a per cent.
constexpr int kPairs = 48;

/// A parallel configuration gives up most of those pairs for a larger batch. Each pair takes it
/// three times, the fewest whose median discards a new process's cold start.
constexpr int kPairsOnBatch = 8;
constexpr int kRoundsOnBatch = 3;

/// The interval is narrow enough at a sixth of a strict threshold, such as 3%.
constexpr double kPrecision = 0.005;

/// The new build gets this many times the old one's limit, so that a timeout is a clear slowdown.
constexpr int kPatienceWithNewBuild = 4;

/// Cores differ in speed from moment to moment. While this lives, new processes run on our core.
class OneCore {
 public:
  OneCore() { allow_cores(mask_of(std::array{::sched_getcpu()})); }
  OneCore(const OneCore&) = delete;
  OneCore& operator=(const OneCore&) = delete;
  ~OneCore() { allow_cores(allowed_); }

 private:
  cpu_set_t allowed_ = allowed_cores();
};

/// Two builds always get the same slices, however much their speeds differ.
class BuildComparison final : public SerialComparison {
 public:
  BuildComparison(Sides<Solver>& builds, Workload& workload, Metric metric)
      : SerialComparison(workload, builds, ""), builds_(builds), metric_(metric) {}

 private:
  void plan_repetitions() override {
    const double both = builds_[0].pilot.instance_seconds + builds_[1].pilot.instance_seconds;
    Series& old = builds_[0].serial();
    if (old.key.serial()) {
      old.slice_plan = plan_slices(old.instances, {both / 2, both},
                                   {.seconds = budget().seconds, .repetitions = kPairs});
      if (metric_ == Metric::work) old.slice_plan.rounds = old.slice_plan.iterations = 1;
    } else {
      // Parallel time is no sum over instances, so the only slice is one whole batch.
      old.instances = batch_size(old.instances, {kRoundsOnBatch * both, kRoundsOnBatch * both},
                                 {.seconds = budget().seconds, .repetitions = kPairsOnBatch});
      const double pass = to_double(old.instances) * both / 2;
      old.slice_plan = {.rounds = kRoundsOnBatch,
                        .iterations = static_cast<std::uint64_t>(std::ceil(kSliceSeconds / pass))};
    }
    builds_[1].serial().instances = old.instances;
    builds_[1].serial().slice_plan = old.slice_plan;
  }

  Sides<Solver>& builds_;
  Metric metric_;
};

/// The new build gets no instance that the old one has not had, or a hard one could time it out.
void run_pilots(Sides<Solver>& builds, Workload& workload, Seconds time) {
  constexpr Seconds kShortestLimit{0.25};     // It is far longer than any interruption.
  constexpr double kFractionForLimit = 0.25;  // A slower instance leaves no time for blocks.
  constexpr Seconds kTellingBatch{5 * kSliceSeconds};  // A shorter one is mostly cold start.
  PilotPlan plan{.batch_time = kTellingBatch};
  builds[0].limit = std::max(kShortestLimit, kFractionForLimit * time);
  run_pilot(builds[0], plan, workload, {});
  plan.largest_batch = builds[0].pilot.batch;
  builds[1].limit = kPatienceWithNewBuild * builds[0].limit;
  run_pilot(builds[1], plan, workload, {});
}

}  // namespace

void time_in_turns(Sides<Solver>& builds, Workload& workload, Metric metric, Seconds time) {
  const Clock::time_point deadline = from_now(time);
  const Series& old = builds[0].serial();
  const auto failed = [&] { return old.failure || builds[1].serial().failure; };
  run_pilots(builds, workload, time);
  if (failed()) return;

  BuildComparison comparison(builds, workload, metric);
  comparison.plan({.seconds = time.count(), .precision = kPrecision});
  // Work is exact, so one block on each stratum settles it.
  const auto settled = [&] {
    return metric == Metric::work ? comparison.repetitions() == old.slice_plan.strata
                                  : comparison.precise_enough();
  };
  do {
    const auto pinned = old.key.serial() ? std::make_optional<OneCore>() : std::nullopt;
    comparison.step({});
  } while (!failed() && !settled() &&
           (comparison.repetitions() < kEnoughRepetitions || Clock::now() < deadline));
}

}  // namespace puzzlebench
