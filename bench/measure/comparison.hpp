#pragma once

#include "puzzlebench/bench/measure/solver.hpp"
#include "puzzlebench/bench/measure/stopping_rule.hpp"

namespace puzzlebench {

/// Configurations that are timed together, one repetition at a time.
class Comparison {
 public:
  virtual ~Comparison() = default;

  /// The first of its series that has not failed. Null once nothing is left to time.
  [[nodiscard]] virtual const Series* first_active() const = 0;

  /// Its claim to the run's time, relative to the other comparisons.
  [[nodiscard]] virtual double weight() const = 0;

  /// Sets the budget, and plans the slices or the batch unless an earlier run has.
  void plan(const Budget& budget) {
    budget_ = budget;
    plan_repetitions();
  }

  /// Gives each series a repetition or a failure, unless the comparison had to be planned afresh.
  void step(const Stopwatch& stopwatch) {
    const Clock::time_point start = stopwatch.now();
    add_repetition(stopwatch);
    spent_ += stopwatch.now() - start;
    if (repetitions() == 0) return;
    margin_ = widest_margin();
    stopping_rule_.update(repetitions(), margin_ <= budget_.precision);
  }

  [[nodiscard]] std::size_t repetitions() const {
    const Series* const series = first_active();
    return series == nullptr ? 0 : series->repetitions.size();
  }
  [[nodiscard]] const Budget& budget() const { return budget_; }
  [[nodiscard]] Seconds spent() const { return spent_; }
  [[nodiscard]] double margin() const { return margin_; }
  [[nodiscard]] bool precise_enough() const { return stopping_rule_.met(); }

 private:
  virtual void plan_repetitions() = 0;
  virtual void add_repetition(const Stopwatch& stopwatch) = 0;

  /// The half-width of its widest confidence interval: 0.01 is 1%.
  [[nodiscard]] virtual double widest_margin() const = 0;

  Budget budget_;
  Seconds spent_{};
  double margin_ = 1;
  StoppingRule stopping_rule_;
};

}  // namespace puzzlebench
