#pragma once

#include <cstdint>

#include "puzzlebench/bench/measure/slicing.hpp"

// How many instances the batch behind a speedup has. Times are in seconds.

namespace puzzlebench {

/// A sample should have this many instances for each thread, or load imbalance decides its speedup.
inline constexpr std::uint64_t kInstancesPerThread = 4;

/// What a round is predicted to take, before there has been one.
struct RoundCost {
  double instance_seconds = 0;    ///< For each instance of the batch, in all passes together.
  double optimistic_seconds = 0;  ///< The same, if the pilot's slowest instance was an outlier.
  double control_seconds = 0;     ///< The control takes this long, whatever the batch.
  std::uint64_t enough = 1;       ///< A batch of this size would keep all threads busy.
};

/// The longest that a round may take, if the fewest that a speedup needs are to fit the time.
[[nodiscard]] double longest_round(const Budget& budget);

/// Returns the size of the whole data set if its rounds may fit, and otherwise that of a sample.
[[nodiscard]] std::uint64_t batch_size(std::uint64_t instances, const RoundCost& cost,
                                       const Budget& budget);

/// The size to try next, after a round over `failed` instances has passed longest_round().
[[nodiscard]] std::uint64_t smaller_batch_size(std::uint64_t failed, const RoundCost& cost,
                                               const Budget& budget);

}  // namespace puzzlebench
