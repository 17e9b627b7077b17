#pragma once

#include <memory>
#include <vector>

#include "puzzlebench/bench/measure/batch_size.hpp"
#include "puzzlebench/bench/measure/comparison.hpp"
#include "puzzlebench/bench/measure/round.hpp"

namespace puzzlebench {

/// One solver's parallel configurations against its serial one. Each repetition is a Round.
///
/// Parallel time depends on a batch's size, order and slowest instance, so it is never sliced or
/// scaled up. One batch serves every configuration: the whole data set, or a sample if that is all
/// that fits the time.
class SpeedupComparison final : public Comparison {
 public:
  SpeedupComparison(Workload& workload, Placement& placement, Solver& solver)
      : workload_(workload), placement_(placement), solver_(solver) {}

  [[nodiscard]] const Series* first_active() const override;
  [[nodiscard]] double weight() const override;

 private:
  void plan_repetitions() override;
  void add_repetition(const Stopwatch& stopwatch) override;
  [[nodiscard]] double widest_margin() const override;

  /// The parallel configurations that have not failed. There are none if the serial one has.
  [[nodiscard]] std::vector<Configuration*> active() const;
  [[nodiscard]] std::uint64_t least_batch_size() const;
  [[nodiscard]] std::uint64_t control_size() const;
  [[nodiscard]] RoundCost predicted_cost() const;
  [[nodiscard]] RoundPlan round_plan() const;

  /// Runs the instrumented passes, in the time that is left by rounds of this length.
  void observe(Seconds round);

  Workload& workload_;
  Placement& placement_;
  Solver& solver_;
  std::uint64_t batch_size_ = 0;
  std::unique_ptr<Round> round_;  // It is made again when the batch shrinks or a series fails.
};

}  // namespace puzzlebench
