#pragma once

#include <array>
#include <string>
#include <vector>

#include "puzzlebench/bench/diff/changes.hpp"
#include "puzzlebench/bench/measure/workload.hpp"

namespace puzzlebench {

/// The old one, and then the new.
template <class Each>
using Sides = std::array<Each, 2>;

/// One configuration, to be timed in two builds.
struct Pairing {
  const Sides<std::string>& builds;
  const AnyPuzzle& puzzle;
  Workload& workload;
  Sides<Series*> series;  ///< They get the results, and have one key.
  Metric metric;
  Seconds time;  ///< The most to spend on it, once there are enough blocks for a verdict.
};

/// Has the builds take turns on slices, and checks their answers. Each process has a bias of its
/// own, so each block is a new pair of them. Repetition `i` of both series is block `i`.
void time_in_turns(const Pairing& pairing);

}  // namespace puzzlebench
