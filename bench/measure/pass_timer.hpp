#pragma once

#include <optional>
#include <span>

#include "puzzlebench/bench/measure/contender.hpp"

namespace puzzlebench {

/// A few of the time slices that the system gives another process.
inline constexpr double kLongestInterruption = 0.03;

/// Times passes of one solver by themselves, outside any block or round, and checks their answers
/// as those of its series.
class PassTimer {
 public:
  /// `limit` is for any one pass.
  PassTimer(const Contender& contender, const Series& series, Seconds limit, Workload& workload,
            const Stopwatch& stopwatch)
      : contender_(contender),
        series_(series),
        limit_(limit),
        workload_(workload),
        stopwatch_(stopwatch) {}

  struct TimedResult {
    double seconds = 0;
    PassResult result;
  };

  /// A pass that takes less than `quick` is repeated, up to `most_tries` in all. The least time
  /// counts, since an interruption would swamp it.
  [[nodiscard]] TimedResult time(const Selection& selection, int most_tries, double quick) const;

  struct TimedCase {
    Case instance;  ///< Without a time, if it failed.
    std::optional<Failure> failure{};
  };

  /// The instance at `index` in the workload's random order. One that takes far longer than the
  /// `typical` time is timed again.
  [[nodiscard]] TimedCase time_instance(std::size_t index, double typical) const;

 private:
  [[nodiscard]] TimedResult time_once(Pass& pass, const Selection& selection) const;

  const Contender& contender_;
  const Series& series_;
  Seconds limit_;
  Workload& workload_;
  const Stopwatch& stopwatch_;
};

/// Nothing unless there are cases, and each has a time.
[[nodiscard]] std::optional<InstanceTimes> summarise_cases(std::span<const Case> cases);

}  // namespace puzzlebench
