#pragma once

#include <string>

#include "puzzlebench/bench/judge/language.hpp"
#include "puzzlebench/bench/process/launcher.hpp"

namespace puzzlebench {

/// A user's program, ready to run unless it has compile errors.
struct Submission {
  Command command;
  const Language* language = nullptr;  ///< Null for a command that runs compiled code.
  Limits limits{};
  std::string source{};  ///< Its path. Empty if the command is the user's own.
  std::string compile_errors{};
  Words advice{};  ///< What to change before submitting it.
};

/// Builds a copy of a source file in one of the launcher's scratch folders, where it also runs.
/// There, a file that it opens for its input is its standard input. A missing compiler is an Error.
[[nodiscard]] Submission build_submission(const std::string& path, const Language& language,
                                          Limits limits, const Launcher& launcher);

}  // namespace puzzlebench
