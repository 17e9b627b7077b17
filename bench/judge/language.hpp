#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "puzzlebench/bench/process/execution.hpp"
#include "puzzlebench/core/puzzle.hpp"

namespace puzzlebench {

/// One row of the table of languages. In its commands, {file} is the copy of the source in
/// {folder}, {main} is Java's main class, {heap} and {stack} are sizes in megabytes, {macros}
/// defines the judge's macros, and {dialect} selects a version of the language.
struct Language {
  enum class Runtime { native, jvm, script };
  enum class Syntax { c, java, python };

  /// How to compile for the version of the language that the judge has.
  struct Versions {
    int JudgeToolchain::* on_judge = nullptr;
    std::string_view dialect{};  ///< The version's number follows this flag.
    std::string_view label{};    ///< In a message, the number follows this.
  };

  std::string_view name;
  std::vector<std::string_view> extensions;  ///< The copy of the source gets the first.
  std::vector<std::string_view> runners{};   ///< A command with one of these is in this language.
  std::string_view package;                  ///< What a user installs to get the commands below.
  Runtime runtime = Runtime::script;
  Syntax syntax = Syntax::c;
  std::string_view build;
  std::vector<std::string_view> dialects{""};  ///< These are tried in turn, until one compiles.
  Versions versions{};
  std::string_view run;
  std::string_view empty_program{};        ///< The source of a program that does nothing.
  int JudgeLimits::* megabytes = nullptr;  ///< A judge may give it a memory limit of its own.
};

[[nodiscard]] std::span<const Language> languages();

/// An unknown name is an Error.
[[nodiscard]] const Language& language_named(std::string_view name);

// The next three return null if they recognise no language, as for a compiled program.

[[nodiscard]] const Language* language_of_file(const std::string& path);
[[nodiscard]] const Language* language_of_interpreter(const std::string& path);

/// The language of the first interpreter or script that a command names.
[[nodiscard]] const Language* language_of_command(const Words& command);

/// What the judge allows a language. Null stands for a compiled program.
[[nodiscard]] Limits limits_for(const Language* language, const JudgeLimits& judge);

/// A heap that leaves a virtual machine room for itself within the memory limit.
[[nodiscard]] std::uint64_t heap_megabytes(const Limits& limits);

}  // namespace puzzlebench
