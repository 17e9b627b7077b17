#pragma once

#include <map>
#include <optional>
#include <string>

#include "puzzlebench/bench/measure/solver.hpp"

// Another build of puzzlebench, which runs as a process and times slices on request.

namespace puzzlebench {

/// Whether a file is a program or a script, as opposed to a run file.
[[nodiscard]] bool is_build(const std::string& path);

/// What a build says of itself.
struct BuildContents {
  Machine machine;
  std::map<std::string, std::map<std::string, std::string>> work_units;  ///< By puzzle and variant.
};

/// If the build crashes at its start, this returns `fallback`. Throws Error if there is none, if
/// the build cannot start, or if it is of a release that cannot take turns.
[[nodiscard]] BuildContents ask_build(const std::string& path,
                                      const std::optional<BuildContents>& fallback);

/// One configuration of a build. Passes that live at the same time share a process, so each block
/// gets a new one. The puzzle must outlive the solver.
[[nodiscard]] Solver build_solver(const std::string& path, const AnyPuzzle& puzzle,
                                  const Series& series);

}  // namespace puzzlebench
