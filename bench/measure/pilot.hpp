#pragma once

#include <optional>
#include <vector>

#include "puzzlebench/bench/measure/contender.hpp"

namespace puzzlebench {

/// What a solver's pilot run shows. It is serial, and warms the solver up. No ratio comes from it.
struct Pilot {
  std::optional<Failure> failure{};
  double instance_seconds = 0;
  std::uint64_t batch = 1;  ///< The most instances that it was given at once.

  /// A low estimate of the time for an instance, which one outlier in the pilot cannot inflate.
  double optimistic_seconds = 0;

  std::optional<InstanceTimes> instance_times{};
  std::vector<Case> cases{};
  std::vector<BatchWork> batch_work{};
};

struct PilotPlan {
  Seconds limit{};       ///< For any one pass.
  Seconds batches{};     ///< Batches grow until one takes this long.
  Seconds singles{};     ///< Instances are then timed one by one for this long,
  std::size_t kept = 0;  ///< and so many of them kept as cases.
  Seconds whole{};       ///< The work of the whole data set is counted, if that takes no longer.
};

/// Its answers are checked as those of `series`.
[[nodiscard]] Pilot run_pilot(const Contender& contender, const Series& series,
                              const PilotPlan& plan, Workload& workload,
                              const Stopwatch& stopwatch);

}  // namespace puzzlebench
