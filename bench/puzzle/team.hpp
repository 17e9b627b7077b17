#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>

#include "puzzlebench/bench/puzzle/any_puzzle.hpp"

namespace puzzlebench {

/// Workers that start when they are needed. Counting the cores and starting threads takes about a
/// millisecond, a hundred times as long as solving one of the judge's mazes.
class Team {
 public:
  explicit Team(std::function<int()> threads) : threads_(std::move(threads)) {}

  [[nodiscard]] bool has_started() const { return workers_.has_value(); }

  /// Starts the workers, unless they have started.
  const Workers& start();

  /// Solves a batch. Until the workers have started, the calling thread first tries alone for a
  /// moment, and no other thread may call this.
  void run(Solving& solving, const Plan& plan);

 private:
  std::function<int()> threads_;
  std::optional<Workers> workers_;
  Clock::time_point alone_until_ = kNever;
};

/// Whether some inputs are all at hand, and too short for a second thread to help with the reading.
/// A name is a file's, or "-" for standard input.
[[nodiscard]] bool are_short(std::span<const std::string> inputs);

}  // namespace puzzlebench
