#pragma once

#include <vector>

#include "puzzlebench/bench/machine/placement.hpp"
#include "puzzlebench/bench/measure/solver.hpp"

namespace puzzlebench {

/// A shorter pass is repeated within its timing, so that reading the clocks costs next to nothing.
inline constexpr double kShortestTiming = 0.01;

/// Work stealing makes parallel passes vary even on an idle machine, and on many threads they are
/// cheap. So they are repeated until together they take this fraction of the serial pass's time.
inline constexpr double kParallelTimeFraction = 0.5;

struct RoundPlan {
  std::uint64_t batch_size = 0;
  std::uint64_t control_size = 0;
  double shortest_timing = 0;  ///< A pass over the batch is repeated until its timing is this long.
};

/// The timings behind a solver's speedups: a pass over the whole batch on one thread, one for each
/// parallel configuration, and the control. Every other round takes them in reverse order. A round
/// leaves the control out while that has had more time than the batch.
class Round {
 public:
  enum class Ending { complete, failed, too_long };

  /// It takes those of the solver's configurations that have not failed.
  Round(Solver& solver, const RoundPlan& plan, Workload& workload, Placement& placement);

  [[nodiscard]] const Instances& batch() const { return batch_.instances; }

  /// Times round number `index`, and checks its answers. It ends early at a failure, which goes to
  /// its series, or once one pass of each configuration has taken longer than `allowed` in all.
  /// With such a bound, a pass over the batch that runs out of time is too long, and no failure.
  [[nodiscard]] Ending time(std::size_t index, Seconds allowed, const Stopwatch& stopwatch);

  /// Adds the readings of a complete round to each parallel series.
  void store() const;

 private:
  /// One of the round's timings, with its latest readings.
  struct Step {
    Configuration* configuration = nullptr;
    bool is_control = false;
    std::uint64_t iterations = 0;  ///< 0 until its first timing has shown how many are needed.
    Timing timing{};
    std::uint64_t work = 0;
    std::uint64_t peak_bytes = 0;
  };

  [[nodiscard]] const Step* find_control(int threads) const;
  [[nodiscard]] Seconds limit_of(const Step& step) const;
  [[nodiscard]] std::optional<Failure> time_step(Step& step, std::size_t index, Seconds limit,
                                                 const Stopwatch& stopwatch);
  [[nodiscard]] std::uint64_t iterations_needed(const Step& step) const;
  [[nodiscard]] Controls controls_for(const Key& key) const;

  Solver& solver_;
  RoundPlan plan_;
  Workload& workload_;
  Placement& placement_;
  Workers alone_;
  Selection batch_;
  Selection control_;
  std::vector<Step> steps_;  // The serial one, the parallel ones, and then those of the control.
  std::size_t parallel_steps_ = 0;
  Seconds spent_on_batch_{};
  Seconds spent_on_control_{};
  bool took_control_ = true;  // Whether the latest round did.
};

}  // namespace puzzlebench
