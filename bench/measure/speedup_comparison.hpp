#pragma once

#include <memory>

#include "puzzlebench/bench/measure/batch_size.hpp"
#include "puzzlebench/bench/measure/round.hpp"

namespace puzzlebench {

/// One solver's parallel configurations against its serial one. A repetition is a Round.
///
/// Parallel time depends on a batch's size, order and slowest instance, so it is never sliced or
/// scaled up. One batch serves every configuration: the whole data set, or a sample if that is all
/// that fits the time.
class SpeedupComparison final : public Comparison {
 public:
  /// For `minor`, see Solver.
  SpeedupComparison(Workload& workload, Placement& placement, Measurement serial,
                    std::vector<Measurement> parallel, bool minor)
      : Comparison(std::move(parallel)),
        workload_(&workload),
        placement_(&placement),
        serial_(serial),
        minor_(minor) {}

  [[nodiscard]] std::vector<Measurement> active() const override;
  [[nodiscard]] double weight() const override;

  /// Also chooses the batch, unless an earlier run has.
  void allot(const TimeShare& time) override;

 private:
  void add_repetition(const Stopwatch& stopwatch) override;
  [[nodiscard]] double widest_margin(const Run& run) const override;

  [[nodiscard]] std::uint64_t least_batch_size() const;
  [[nodiscard]] std::uint64_t control_size() const;
  [[nodiscard]] RoundCost predicted_cost() const;
  [[nodiscard]] RoundPlan round_plan() const;

  /// Runs the untimed, instrumented passes, in what time the rounds leave.
  void observe(Seconds round);

  Workload* workload_;
  Placement* placement_;
  Measurement serial_;
  bool minor_;
  std::uint64_t batch_size_ = 0;
  std::unique_ptr<Round> round_;  // Made again when the batch or the contenders change.
};

}  // namespace puzzlebench
