#pragma once

#include "puzzlebench/bench/measure/comparison.hpp"

namespace puzzlebench {

/// All the solvers of a data set on one thread, timed in turns on slices. A repetition is a block.
class SerialComparison final : public Comparison {
 public:
  SerialComparison(Workload& workload, std::vector<Measurement> measurements)
      : Comparison(std::move(measurements)), workload_(&workload) {}

  [[nodiscard]] double weight() const override;

  /// Also gives each series its cut, unless an earlier run has.
  void allot(const TimeShare& time) override;

 private:
  void add_repetition(const Stopwatch& stopwatch) override;

  /// Of its ratios, or of the throughput of a solver that is alone.
  [[nodiscard]] double widest_margin(const Run& run) const override;

  Workload* workload_;
};

}  // namespace puzzlebench
