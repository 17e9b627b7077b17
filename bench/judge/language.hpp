#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "puzzlebench/bench/process/execution.hpp"
#include "puzzlebench/core/puzzle.hpp"

namespace puzzlebench {

/// One row of the table of languages. In its commands, {file} is the copy of the source in
/// {folder}, {main} is Java's main class, {heap} and {stack} are sizes in megabytes, and {version}
/// is the judge's version of the language.
struct Language {
  enum class Runtime { native, jvm, script };
  enum class Syntax { c, java, python };

  std::string_view name;
  std::vector<std::string_view> extensions;  ///< The copy of the source gets the first.
  std::vector<std::string_view> runners;     ///< Programs that give a command away as this.
  std::string_view package;                  ///< That has the commands below.
  Runtime runtime;
  Syntax syntax;
  std::vector<std::string_view> builds;  ///< Tried in turn, until one succeeds.
  std::string_view run;
  std::string_view empty_program{};    ///< The source of one that does nothing.
  std::string_view versioned_build{};  ///< Tried first, if the judge has only an older version.
};

[[nodiscard]] std::span<const Language> languages();

/// One that is in the table.
[[nodiscard]] const Language& language_named(std::string_view name);

/// Whether the program that runs a script is on the PATH.
[[nodiscard]] bool is_installed(const Language& script);

/// By its extension. Null if that names none.
[[nodiscard]] const Language* language_of_file(std::string_view path);

/// By the name or path of its interpreter, such as /usr/bin/python3. Null if that is none.
[[nodiscard]] const Language* language_of_interpreter(const std::string& path);

/// By the interpreter or the script that it names. Null if there is none, as for compiled code.
[[nodiscard]] const Language* language_of_command(const Words& command);

/// What the judge allows a language. Null is compiled code.
[[nodiscard]] Limits limits_for(const Language* language, const JudgeLimits& judge);

/// A heap that leaves a virtual machine room for itself within the memory limit.
[[nodiscard]] std::uint64_t heap_megabytes(const Limits& limits);

}  // namespace puzzlebench
