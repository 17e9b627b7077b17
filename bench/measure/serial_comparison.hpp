#pragma once

#include <span>
#include <string>
#include <vector>

#include "puzzlebench/bench/measure/comparison.hpp"

namespace puzzlebench {

/// The solvers of a data set, timed in turns on slices. Each repetition is a block.
class SerialComparison : public Comparison {
 public:
  /// The ratios to the fastest solver must become precise, and those to `baseline` if it is named.
  SerialComparison(Workload& workload, std::span<Solver> solvers, std::string baseline)
      : workload_(workload), solvers_(solvers), baseline_(std::move(baseline)) {}

  [[nodiscard]] const Series* first_active() const override;
  [[nodiscard]] double weight() const override;

 private:
  void plan_repetitions() override;
  void add_repetition(const Stopwatch& stopwatch) override;
  [[nodiscard]] double widest_margin() const override;

  /// The solvers that have not failed.
  [[nodiscard]] std::vector<Solver*> active() const;

  Workload& workload_;
  std::span<Solver> solvers_;
  std::string baseline_;
};

}  // namespace puzzlebench
