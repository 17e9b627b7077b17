#pragma once

#include <span>
#include <string>
#include <vector>

#include "puzzlebench/bench/commands/program_flags.hpp"
#include "puzzlebench/bench/process/outside_program.hpp"
#include "puzzlebench/bench/runs/run.hpp"

namespace puzzlebench {

/// Enough launchers to build the programs, and then to run `slots` of them at once. Make
/// them before any thread or large allocation.
[[nodiscard]] std::vector<Launcher> launchers_for(const std::vector<GivenProgram>& given,
                                                  int slots);

/// Users' programs, built and ready to run for as long as this lives.
class Programs {
 public:
  /// Builds the sources, and judges those of a class on the suite.
  Programs(const AnyPuzzle& puzzle, std::vector<GivenProgram> given,
           std::vector<Launcher> launchers);

  /// Gets them ready for `bench` and `compare`: sets the size of their files, and times an empty
  /// program for each of their toolchains.
  void prepare_for_timing(std::optional<std::size_t> cases_per_file);

  [[nodiscard]] std::span<const OutsideProgram> all() const { return programs_; }

  /// What a run stores of them.
  [[nodiscard]] std::vector<ProgramInfo> describe() const;

 private:
  const AnyPuzzle& puzzle_;
  std::vector<GivenProgram> given_;
  std::vector<Launcher> launchers_;
  std::vector<OutsideProgram> programs_;  // These and the checksums are in the order of given_.
  std::vector<std::string> checksums_;
};

}  // namespace puzzlebench
