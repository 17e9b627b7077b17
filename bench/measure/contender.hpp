#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "puzzlebench/bench/measure/stopwatch.hpp"
#include "puzzlebench/bench/measure/workload.hpp"

namespace puzzlebench {

/// What a pass left behind.
struct PassResult {
  std::vector<Result> results{};
  std::optional<Failure> failure{};
  std::optional<Timing> timing{};  ///< An outside program's own, without our part in running it.
  std::uint64_t peak_bytes = 0;
  double counted = 1;  ///< The share of its time that counts. See finish_line.hpp.

  [[nodiscard]] std::uint64_t work() const;
};

/// A solver and some instances, with all prepared that should not be timed.
class Pass {
 public:
  virtual ~Pass() = default;

  /// Comes just before the stopwatch starts.
  virtual void get_ready() {}
  virtual void run(Seconds limit) = 0;
  [[nodiscard]] virtual PassResult result() const = 0;
};

using Prepare = std::function<std::unique_ptr<Pass>(const Instances&, const Workers&)>;

/// A configuration to measure, whatever its puzzle and its kind of solver.
struct Contender {
  Series series;  ///< As it is before any measuring.
  Prepare prepare;

  /// What is timed beside it: an outside program's start-up, or what the machine offers its
  /// threads.
  Prepare control{};

  std::uint64_t fewest = 1;          ///< Instances in a slice. See SliceNeeds.
  std::uint64_t fewest_if_slow = 1;  ///< The same, of instances that are too hard for vector lanes.
  std::uint64_t most = kUnbounded;
  bool wait_counts = false;  ///< Its time includes the wait for the last instance of each slice.

  /// Adds to its series what untimed, instrumented passes show.
  std::function<void(const Instances& slice, const Workers&, Seconds limit, Series&)> observe{};

  [[nodiscard]] std::uint64_t fewest_at(double instance_seconds) const {
    constexpr double kSlow = 1e-4;
    return instance_seconds > kSlow ? fewest_if_slow : fewest;
  }

  [[nodiscard]] bool outside() const { return series.launches > 0; }
};

/// A variant or an outside program, in all its configurations on one data set.
struct Solver {
  Contender serial;
  std::vector<Contender> parallel{};
  bool may_drop_out = false;  ///< If it is too slow, it is left out, and not shown as out of time.
};

[[nodiscard]] Failure out_of_time(Seconds limit, std::uint64_t solved);

/// The result of the pass that has just run, with its answers checked. Throws Interrupted.
[[nodiscard]] PassResult checked_result(const Pass& pass, const Selection& selection,
                                        std::string_view solver, Seconds limit, Workload& workload);

}  // namespace puzzlebench
