#pragma once

#include <span>
#include <vector>

#include "puzzlebench/core/schedule/observer.hpp"
#include "puzzlebench/core/schedule/workers.hpp"
#include "puzzlebench/core/support/clock.hpp"

// A parallel timing lasts until its last thread ends. On a short slice the others wait for much of
// it, which they would not in a long pass. These say what share of the timing counts.

namespace puzzlebench {

/// What one thread did in a pass. Each has a cache line to itself.
struct alignas(64) ThreadPace {
  double pieces = 0;  ///< Instances, sweeps or copies of a slice.
  double finish = 0;  ///< Of the last, in seconds from the start of the pass.
};

/// Notes when each thread ends its part of a pass, which costs a look at the clock for each piece.
class FinishLine final : public Observer {
 public:
  explicit FinishLine(const Workers& workers) : workers_(workers), paces_(workers.threads()) {}

  void start();

  /// The calling thread has ended a piece.
  void cross();
  void observe(BatchUnit unit, TaskRunner& runner, FunctionRef<void(TaskRunner&)> body) override;

  [[nodiscard]] std::span<const ThreadPace> paces() const { return paces_; }

 private:
  const Workers& workers_;
  std::vector<ThreadPace> paces_;
  Clock::time_point start_;
};

/// For equal pieces: a good schedule would have given more to the quicker threads, and so have
/// gone at their joint pace.
[[nodiscard]] double share_at_joint_pace(std::span<const ThreadPace> threads);

/// For a loop over `fraction` of a data set: a loop over all of it waits for its last instance
/// once, and not on every slice. A thread that took no piece was not waiting, but absent.
[[nodiscard]] double share_without_wait(std::span<const ThreadPace> threads, double fraction);

}  // namespace puzzlebench
