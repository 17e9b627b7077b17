#pragma once

#include <vector>

#include "puzzlebench/bench/measure/serial_comparison.hpp"
#include "puzzlebench/bench/measure/speedup_comparison.hpp"

namespace puzzlebench {

/// The comparisons of a run, and whose turn is next.
struct Agenda {
  std::vector<SerialComparison> serial;
  std::vector<SpeedupComparison> speedups;
  std::size_t most_repetitions = 0;  ///< Of a comparison, unless the run asks for a number.

  /// Those in which some contender has not failed.
  [[nodiscard]] std::vector<Comparison*> all();

  /// Null once the run has its repetitions or its precision, or no time is `left`.
  [[nodiscard]] Comparison* next(const Run& run, Seconds left);
};

}  // namespace puzzlebench
