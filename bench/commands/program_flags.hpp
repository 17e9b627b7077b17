#pragma once

#include <optional>
#include <string>
#include <vector>

#include "puzzlebench/bench/commands/command.hpp"
#include "puzzlebench/bench/judge/sources.hpp"

// The flags that name users' programs, and what they name.

namespace puzzlebench {

struct ProgramOptions {
  Words named;  ///< Each is NAME=COMMAND or NAME=SOURCE.
  std::string folder;
  std::string compile_flags;
  std::optional<std::size_t> cases_per_file;

  [[nodiscard]] bool any() const { return !named.empty() || !folder.empty(); }
};

/// Adds --program and --compile-flags.
void add_program_flags(CLI::App& app, ProgramOptions& options);

void add_compile_flags(CLI::App& app, std::string& target);
void add_cases_per_file(CLI::App& app, ProgramOptions& options);

/// Throws Error if there are flags, but nothing `compiled` from C or C++.
void require_use_for_compile_flags(const std::string& flags, bool compiled);

/// A program as the user gave it.
struct GivenProgram {
  std::string name;
  std::optional<Sources> sources{};
  Words words{};  ///< The whole command, or the arguments of what the sources build.
  bool in_class = false;

  /// Its sources, or every file that its command names, such as an interpreter and a script.
  [[nodiscard]] Words files() const;
};

/// Each has a name that no variant or other program has.
[[nodiscard]] std::vector<GivenProgram> programs_given(const AnyPuzzle& puzzle,
                                                       const ProgramOptions& options);

/// The files that an output must not replace.
[[nodiscard]] Words files_of(const std::vector<GivenProgram>& programs);

}  // namespace puzzlebench
