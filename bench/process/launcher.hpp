#pragma once

#include <sys/types.h>

#include <string_view>

#include "puzzlebench/bench/process/execution.hpp"
#include "puzzlebench/bench/terminal/words.hpp"
#include "puzzlebench/core/support/descriptor.hpp"

namespace puzzlebench {

/// Runs an outside program again and again, one run at a time. This is no sandbox.
///
/// The runs are started by a small supervisor process, for two reasons. Linux counts a parent's
/// memory into its child's peak, so the parent must stay small. And the supervisor outlasts us if
/// we are killed, for just long enough to kill the program.
class Launcher {
 public:
  /// Forks the supervisor. Make launchers before any thread or large allocation.
  explicit Launcher(Words command);
  Launcher(const Launcher&) = delete;
  Launcher& operator=(const Launcher&) = delete;
  ~Launcher();

  /// Throws Error if the command cannot start, and Interrupted if we are.
  [[nodiscard]] Execution run(std::string_view input, Limits limits) const;

 private:
  Words command_;
  Descriptor socket_;
  pid_t supervisor_ = -1;
};

}  // namespace puzzlebench
