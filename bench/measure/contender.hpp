#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "puzzlebench/bench/measure/arrangements.hpp"
#include "puzzlebench/bench/measure/stopwatch.hpp"
#include "puzzlebench/bench/measure/workload.hpp"

namespace puzzlebench {

/// What a pass left behind.
struct PassResult {
  std::vector<Result> results{};
  std::optional<Failure> failure{};
  std::optional<Timing> timing{};  ///< Its own, as of an outside program without our part.
  std::uint64_t peak_bytes = 0;

  [[nodiscard]] std::uint64_t work() const;
};

/// A solver and some instances, with all prepared that should not be timed.
class Pass {
 public:
  virtual ~Pass() = default;

  virtual void run(Seconds limit) = 0;
  [[nodiscard]] virtual PassResult result() const = 0;
};

using Prepare = std::function<std::unique_ptr<Pass>(const Instances&, const Workers&)>;

/// What an untimed, instrumented pass over a batch may take.
struct ObservationLimits {
  Seconds instance{};    ///< A search that needs longer is given up.
  Seconds projection{};  ///< A projection takes no further instances after this long.
};

/// A configuration to measure, whatever its puzzle and its kind of solver.
struct Contender {
  Series series;  ///< As it is before any measuring.
  Prepare prepare;

  /// Of a parallel configuration: a pass in which each thread solves its own copy of the instances.
  Prepare control{};

  Arrangement arrangement{};
  std::uint64_t fewest = 1;  ///< Instances in a slice. See SliceNeeds.

  std::uint64_t cases_per_file = 0;  ///< The most that an outside program gets in one launch.
  bool needs_full_files = false;     ///< It gets no fewer, however slow it is.
  double startup = 0;                ///< Of one launch, going by an empty program. 0 is unknown.

  /// Adds to its series what untimed, instrumented passes show.
  std::function<void(const Instances& batch, const Workers&, ObservationLimits, Series&)> observe{};

  [[nodiscard]] std::uint64_t fewest_at(double instance_seconds) const {
    constexpr double kTooHardForLanes = 1e-4;
    return instance_seconds > kTooHardForLanes ? 1 : fewest;
  }

  /// It solves several instances side by side, in vector lanes.
  [[nodiscard]] bool sweeps() const { return fewest > 1; }

  [[nodiscard]] bool is_program() const { return series.is_program(); }
};

/// A variant or an outside program, in all its configurations on one data set.
struct Solver {
  Contender serial;
  std::vector<Contender> parallel{};
  bool may_drop_out = false;  ///< If it is too slow, it is left out, and not shown as out of time.
  bool minor = false;         ///< Nobody asked for its speedups, so they get less time.
};

/// For a pass that follows the pilot. It is several times what the pilot was allowed and what it
/// predicts, so that noise does not cost a solver its row.
[[nodiscard]] inline Seconds generous_limit(Seconds allowed, Seconds predicted) {
  return 4 * allowed + 8 * predicted;
}

[[nodiscard]] Failure out_of_time(Seconds limit, std::uint64_t solved);

/// The result of the pass that has just run, with its answers checked. Throws Interrupted.
[[nodiscard]] PassResult checked_result(const Pass& pass, const Selection& selection,
                                        const Series& series, Seconds limit, Workload& workload);

}  // namespace puzzlebench
