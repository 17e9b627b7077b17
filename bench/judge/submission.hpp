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

/// A program's source files, and how to build them.
struct Sources {
  std::string main;  ///< The path of the one that it starts in.
  const Language* language = nullptr;
  Words companions{};       ///< Other files to compile with it.
  Words flags{};            ///< For a C or C++ compiler, after our own.
  bool may_import = false;  ///< It may use the classes or modules beside it. C may always include.

  /// All that go into the program, `main` first.
  [[nodiscard]] Words files() const;
};

/// Builds a copy of the main source in one of the launcher's scratch folders, where it also runs.
/// There, a file that it opens for its input is its standard input. A missing compiler is an Error.
[[nodiscard]] Submission build_submission(const Sources& sources, Limits limits,
                                          const Launcher& launcher);

/// The line of a compiler's or linker's output that says most.
[[nodiscard]] std::string first_error(const std::string& errors);

}  // namespace puzzlebench
