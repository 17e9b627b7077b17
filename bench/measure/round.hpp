#pragma once

#include <vector>

#include "puzzlebench/bench/machine/placement.hpp"
#include "puzzlebench/bench/measure/comparison.hpp"

namespace puzzlebench {

/// A shorter pass is repeated within its timing, so that the cost of reading the clocks is lost.
inline constexpr double kShortestTiming = 0.01;

/// Work stealing makes parallel passes vary even on an idle machine, and on many threads they are
/// cheap. So they are repeated until together they take about this part of the serial pass's time.
inline constexpr double kLeastParallelShare = 0.5;

struct RoundPlan {
  Measurement serial;
  std::vector<Measurement> parallel;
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

  Round(RoundPlan plan, Workload& workload, Placement& placement);

  [[nodiscard]] const Instances& batch() const { return batch_.instances; }

  /// Takes round number `index`, and checks its answers. It ends early at a failure, which goes to
  /// its series, or once one pass of each configuration has taken longer than `allowed` in all.
  /// With such a bound, a pass over the batch that runs out of time is too long, and no failure.
  [[nodiscard]] Ending time(std::size_t index, Seconds allowed, const Stopwatch& stopwatch);

  /// Adds the readings of a complete round to each parallel series.
  void store() const;

 private:
  struct TimedPass {
    Measurement owner;  ///< Its failure is this one's.
    const Prepare* prepare = nullptr;
    bool is_control = false;
    std::uint64_t iterations = 0;  ///< 0 until its first timing has shown how many are needed.
    Timing timing{};
    std::uint64_t work = 0;
    std::uint64_t peak_bytes = 0;
  };

  [[nodiscard]] const TimedPass* find_control(int threads) const;
  [[nodiscard]] Seconds first_limit(const TimedPass& timed) const;
  [[nodiscard]] std::optional<Failure> time_pass(TimedPass& timed, std::size_t index, Seconds limit,
                                                 const Stopwatch& stopwatch);
  [[nodiscard]] std::optional<Failure> take_timing(TimedPass& timed, Pass& pass, std::size_t index,
                                                   Seconds limit, const Stopwatch& stopwatch);
  [[nodiscard]] const Workers& workers_of(const TimedPass& timed);
  [[nodiscard]] std::uint64_t iterations_needed(const TimedPass& timed) const;
  [[nodiscard]] Controls controls_for(const Arrangement& arrangement) const;

  RoundPlan plan_;
  Workload& workload_;
  Placement& placement_;
  Workers alone_;
  Selection batch_;
  Selection control_;
  std::vector<TimedPass> passes_;  // The serial one, the parallel ones, and then the control's.
  Seconds spent_on_batch_{};
  Seconds spent_on_control_{};
  bool with_control_ = true;  // In the latest round.
};

}  // namespace puzzlebench
