#pragma once

#include <vector>

#include "puzzlebench/bench/measure/contender.hpp"
#include "puzzlebench/bench/measure/pilot.hpp"
#include "puzzlebench/bench/measure/stopping_rule.hpp"

namespace puzzlebench {

/// A contender, and the series that its results go to.
struct Measurement {
  const Contender* contender = nullptr;
  Series* series = nullptr;
  const Pilot* pilot = nullptr;  ///< Of its solver.
  Seconds limit{};               ///< For an instance.

  /// For a pass over so many instances.
  [[nodiscard]] Seconds limit_for(double instances) const {
    return generous_limit(limit, Seconds(instances * pilot->instance_seconds));
  }
};

/// Contenders that are timed together, one repetition at a time.
class Comparison {
 public:
  virtual ~Comparison() = default;

  /// Those that have not failed.
  [[nodiscard]] virtual std::vector<Measurement> active() const;
  [[nodiscard]] std::size_t repetitions() const;

  /// Its claim to time, against that of other comparisons.
  [[nodiscard]] virtual double weight() const = 0;
  virtual void allot(const TimeShare& time) { time_ = time; }
  [[nodiscard]] Seconds allotted() const { return Seconds(time_.seconds); }
  [[nodiscard]] Seconds spent() const { return spent_; }

  /// The half-width of its widest interval.
  [[nodiscard]] double margin() const { return margin_; }
  [[nodiscard]] bool precise_enough() const { return stopping_rule_.met(); }

  /// Gives each series a repetition or a failure, unless the comparison had to be planned afresh.
  void step(const Stopwatch& stopwatch, const Run& run);

 protected:
  explicit Comparison(std::vector<Measurement> measurements)
      : measurements_(std::move(measurements)) {}

  [[nodiscard]] const TimeShare& time() const { return time_; }

 private:
  virtual void add_repetition(const Stopwatch& stopwatch) = 0;
  [[nodiscard]] virtual double widest_margin(const Run& run) const = 0;

  std::vector<Measurement> measurements_;
  TimeShare time_;
  Seconds spent_{};
  double margin_ = 1;
  StoppingRule stopping_rule_;
};

}  // namespace puzzlebench
