#pragma once

#include <sys/types.h>

#include <string>
#include <string_view>

#include "puzzlebench/bench/process/execution.hpp"
#include "puzzlebench/core/support/descriptor.hpp"
#include "puzzlebench/core/support/error.hpp"

namespace puzzlebench {

/// The system could not start a command.
class NotStarted : public Error {
 public:
  using Error::Error;
};

/// A scratch folder cannot be made or written, which is never the fault of a user's program.
class ScratchError : public Error {
 public:
  explicit ScratchError(const std::string& problem)
      : Error(problem + ". Free some space there, or set TMPDIR to another folder") {}
};

/// Runs outside programs, one run at a time. This is no sandbox.
///
/// The runs are started by a small supervisor process, for two reasons. Linux counts a parent's
/// memory into its child's peak, so the parent must stay small. And the supervisor outlasts us if
/// we are killed, for just long enough to kill the program and remove the scratch folder.
class Launcher {
 public:
  /// Forks the supervisor. Make launchers before any thread or large allocation.
  Launcher();
  Launcher(const Launcher&) = delete;
  Launcher& operator=(const Launcher&) = delete;
  ~Launcher();

  /// Throws NotStarted, or Interrupted if we are.
  [[nodiscard]] Execution run(const Command& command, std::string_view input, Limits limits) const;

  /// A new empty folder, which lasts as long as this launcher. Throws ScratchError.
  [[nodiscard]] std::string scratch_folder() const;

 private:
  std::string scratch_;
  Descriptor socket_;
  pid_t supervisor_ = -1;
};

}  // namespace puzzlebench
