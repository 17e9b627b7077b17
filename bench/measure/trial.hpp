#pragma once

#include <optional>
#include <vector>

#include "puzzlebench/bench/measure/contender.hpp"

namespace puzzlebench {

/// What a solver's first, serial passes show. No throughput or ratio comes from them.
struct Trial {
  std::optional<Failure> failure{};
  double instance_seconds = 0;
  std::uint64_t batch = 1;  ///< The most instances that it was given at once.

  /// The time of the instance that it is likely to be in at any moment: far above the mean, if a
  /// few instances take most of the time.
  double lump_seconds = 0;

  std::optional<InstanceTimes> instance_times{};
  std::vector<Case> cases{};
};

struct TrialPlan {
  Seconds limit{};       ///< For any one pass.
  Seconds batches{};     ///< Batches grow until one takes this long.
  Seconds singles{};     ///< Instances are then timed one by one for this long,
  std::size_t kept = 0;  ///< and so many of them kept as cases.
};

[[nodiscard]] Trial run_trial(const Contender& contender, const TrialPlan& plan, Workload& workload,
                              const Stopwatch& stopwatch);

}  // namespace puzzlebench
