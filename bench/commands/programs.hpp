#pragma once

#include <span>
#include <string>
#include <vector>

#include "puzzlebench/bench/commands/command.hpp"
#include "puzzlebench/bench/process/outside_program.hpp"
#include "puzzlebench/bench/runs/run.hpp"

// The users' programs that `compare` ranks.

namespace puzzlebench {

struct ProgramOptions {
  Words named;  ///< Each NAME=COMMAND or NAME=SOURCE.
  std::string folder;
};

/// --program and --programs.
void add_program_flags(CLI::App& app, ProgramOptions& options);

/// The files that an output must not replace.
[[nodiscard]] Words program_files(const ProgramOptions& options);

class Programs {
 public:
  /// Builds the sources, and judges those of the folder on the suite. Make it before any thread, as
  /// for Launcher.
  Programs(const AnyPuzzle& puzzle, const ProgramOptions& options);

  /// They can be run for as long as this lives, one at a time.
  [[nodiscard]] std::span<const OutsideProgram> all() const { return programs_; }

  /// What a run stores of them.
  [[nodiscard]] std::vector<ProgramInfo> describe() const;

 private:
  std::vector<Launcher> launchers_;
  std::vector<OutsideProgram> programs_;
  std::vector<std::string> checksums_;  // One for each program.
};

}  // namespace puzzlebench
