#pragma once

#include <deque>
#include <vector>

#include "puzzlebench/bench/measure/serial_comparison.hpp"
#include "puzzlebench/bench/measure/speedup_comparison.hpp"

namespace puzzlebench {

/// The comparisons of a run, and whose turn is next.
struct Agenda {
  std::deque<SerialComparison> serial;
  std::deque<SpeedupComparison> speedups;
  std::size_t most_repetitions = 0;  ///< For each comparison, unless the run asks for a number.

  /// The comparisons that have something left to time.
  [[nodiscard]] std::vector<Comparison*> active();

  /// Returns null once the run has its repetitions or its precision, or no time is `left`.
  [[nodiscard]] Comparison* next(const Run& run, Seconds left);
};

}  // namespace puzzlebench
