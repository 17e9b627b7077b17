#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "puzzlebench/bench/measure/stopwatch.hpp"
#include "puzzlebench/bench/measure/workload.hpp"

// What is measured. A Solver has Configurations. Each of those prepares Passes over instances, and
// collects their timings in its Series.

namespace puzzlebench {

struct PassResult {
  std::vector<Result> results{};  ///< For one or more copies of the instances.
  Timing timing{};
  std::optional<Failure> failure{};
  std::uint64_t peak_bytes = 0;

  [[nodiscard]] std::uint64_t work() const;
};

/// A solver that is ready to solve some instances. All that should not be timed is done already.
class Pass {
 public:
  virtual ~Pass() = default;

  /// Solves the instances `iterations` times, each time within `limit`. A pass that runs in another
  /// process takes its timing there, and not with the stopwatch.
  [[nodiscard]] virtual PassResult time(std::uint64_t iterations, Seconds limit,
                                        const Stopwatch& stopwatch) = 0;
};

using Prepare = std::function<std::unique_ptr<Pass>(const Instances&, const Workers&)>;

/// The time limits of an instrumented pass, which yields no timing.
struct ObservationLimits {
  Seconds instance{};    ///< A search that needs longer is given up.
  Seconds projection{};  ///< A projection takes no further instances after this long.
};

/// A solver with one schedule and number of threads.
struct Configuration {
  Series series;
  Prepare prepare;

  /// Prepares the control of a parallel configuration: each thread solves its own copy.
  Prepare control{};

  /// Adds a profile or a recording to the series, from instrumented passes.
  std::function<void(const Instances& batch, const Workers&, ObservationLimits, Series&)> observe{};
};

/// What a solver's pilot run shows of its speed. The estimates only serve to plan the timings.
struct PilotEstimates {
  double instance_seconds = 0;
  double optimistic_seconds = 0;  ///< The same, without the slowest instance of the pilot run.
  std::uint64_t batch = 1;        ///< The most instances that the solver was given at once.
};

/// A variant or an outside program, on one data set.
struct Solver {
  std::vector<Configuration> configurations;  ///< The first is the serial one.

  bool vectorised = false;           ///< It solves several instances at once, in vector lanes.
  std::uint64_t cases_per_file = 0;  ///< The most instances that a program gets in one launch.
  bool needs_full_files = false;     ///< The program gets no fewer, however slow it is.
  double startup = 0;                ///< The time of an empty program, or 0 if that is not known.

  bool may_drop_out = false;  ///< If it is too slow, it is left out, and not shown as out of time.
  bool minor = false;         ///< Nobody asked for its speedups, so they get less time.

  Seconds limit{};  ///< For each pass of the pilot run and of --every-instance.
  PilotEstimates pilot{};

  [[nodiscard]] Series& serial() { return configurations.front().series; }
  [[nodiscard]] const Series& serial() const { return configurations.front().series; }
  [[nodiscard]] std::span<Configuration> parallel() { return std::span(configurations).subspan(1); }
  [[nodiscard]] bool is_program() const { return serial().is_program(); }

  /// The time limit of a pass over so many instances, after the pilot run.
  [[nodiscard]] Seconds limit_for(double instances) const;
};

[[nodiscard]] Failure out_of_time(Seconds limit, std::uint64_t solved);

/// Gives the result a failure if an answer is missing or wrong. Throws Interrupted.
[[nodiscard]] PassResult checked(PassResult result, const Selection& selection,
                                 const Series& series, Seconds limit, Workload& workload);

/// Joins the results of independent copies that ran at once. The hardware's throughput is the sum
/// of theirs, however uneven their cores are, so the time is the harmonic mean of their times.
[[nodiscard]] PassResult join_copies(std::span<const PassResult> copies);

}  // namespace puzzlebench
