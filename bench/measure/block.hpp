#pragma once

#include <optional>
#include <span>
#include <vector>

#include "puzzlebench/bench/measure/contender.hpp"

// One block of rounds, in which the timings of a paired comparison are taken.

namespace puzzlebench {

/// A contender in a block. Those with equal cuts share their slices.
struct Entrant {
  const Series* series = nullptr;  ///< Whose answers they are.
  const Prepare* prepare = nullptr;
  Cut cut;
  Seconds limit{};  ///< For a slice.
};

/// An entrant's pass over its part of the data set.
struct PartResult {
  Timing timing{};
  double work = 0;
  std::uint64_t instances = 0;
  std::uint64_t peak_bytes = 0;
  std::optional<Failure> failure{};
};

/// Scales a result up to the whole data set.
[[nodiscard]] Repetition repetition_of(const PartResult& tally, double scale, const Cut& cut);

/// In each round it goes through the slices, and on each runs the entrants back to back in a random
/// order and checks their answers. Entrants with different cuts are spread evenly among each other.
[[nodiscard]] std::vector<PartResult> time_block(std::span<const Entrant> entrants,
                                                 std::uint64_t block, Workload& workload,
                                                 const Stopwatch& stopwatch);

}  // namespace puzzlebench
