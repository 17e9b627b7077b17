#include "puzzlebench/bench/measure/comparison.hpp"

namespace puzzlebench {

std::vector<Measurement> Comparison::active() const {
  std::vector<Measurement> left = measurements_;
  std::erase_if(left, [](const Measurement& one) { return one.series->failure.has_value(); });
  return left;
}

std::size_t Comparison::repetitions() const {
  const std::vector<Measurement> left = active();
  return left.empty() ? 0 : left.front().series->repetitions.size();
}

void Comparison::step(const Stopwatch& stopwatch, const Run& run) {
  const Clock::time_point start = stopwatch.now();
  add_repetition(stopwatch);
  spent_ += stopwatch.now() - start;
  if (repetitions() == 0) return;
  margin_ = widest_margin(run);
  stopping_rule_.update(repetitions(), margin_ <= run.precision);
}

}  // namespace puzzlebench
