#pragma once

#include <array>
#include <optional>
#include <string>

#include "puzzlebench/bench/judge/sources.hpp"
#include "puzzlebench/bench/process/launcher.hpp"

// A program's main source is copied to a scratch folder, where it is compiled and run.

namespace puzzlebench {

/// A user's program, ready to run unless it has compile errors.
struct Submission {
  Command command;
  const Language* language = nullptr;  ///< It is null for a command that runs a compiled program.
  Limits limits{};
  std::optional<Sources> sources{};  ///< There are none if the command is the user's own.
  std::string compile_errors{};
  Words advice{};  ///< What the author should know or change before submitting it.
};

/// What a build needs besides the sources.
struct BuildSetup {
  JudgeToolchain judge;
  Limits limits;  ///< The built program will run within these.
  const Launcher& launcher;
};

/// Builds a program as the judge would. Unless its language is fixed, Python may become PyPy (see
/// pypy.hpp), and C becomes C++ if only that compiles. A missing compiler is an Error, and a full
/// disk a ScratchError.
[[nodiscard]] Submission build_submission(const Sources& sources, const BuildSetup& setup);

/// Builds it in the language that the sources have.
[[nodiscard]] Submission build_as_given(const Sources& sources, const BuildSetup& setup);

/// The compiler's step of a build, with `text` in place of the main source.
[[nodiscard]] Submission compile(const Sources& sources, const std::string& text,
                                 const JavaNames& java, const BuildSetup& setup);

/// The new advice goes before the rest.
[[nodiscard]] Submission with_advice(Submission submission, const std::string& advice);

/// The name of the copy, which no file that a source uses is likely to have. Only a public Java
/// class gets another.
[[nodiscard]] std::string copy_name(const Language& language);

/// A compiler's or a program's messages, with the user's file `main` in place of its copy.
[[nodiscard]] std::string with_users_path(const std::string& messages, const std::string& folder,
                                          const std::string& copy, const std::string& main);

/// The line of a compiler's or linker's output that says most.
[[nodiscard]] std::string first_error(const std::string& errors);

/// Visual Studio's precompiled headers, and those that they include. A build has empty ones.
inline constexpr std::array<std::string_view, 5> kVisualStudioHeaders{
    "pch.h", "stdafx.h", "targetver.h", "tchar.h", "SDKDDKVer.h"};

}  // namespace puzzlebench
