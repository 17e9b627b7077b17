#pragma once

#include <vector>

#include "puzzlebench/bench/runs/recording.hpp"
#include "puzzlebench/bench/scaling/serial_sample.hpp"

namespace puzzlebench::scaling {

/// Projects the speedup on 2, 4, ... 256 cores, as docs/internals/projection.md describes. It grows
/// `sample` as far as it needs, but after the first slice not beyond `deadline`. The result is
/// empty if the plan has a grain or partitioner of its own, or if no instance was solved.
[[nodiscard]] std::vector<ProjectedSpeedup> project(const Subject& subject, SerialSample& sample,
                                                    Clock::time_point deadline);

}  // namespace puzzlebench::scaling
