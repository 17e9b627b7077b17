#pragma once

#include <array>
#include <string>

#include "puzzlebench/bench/judge/source_text.hpp"
#include "puzzlebench/bench/judge/sources.hpp"
#include "puzzlebench/bench/process/launcher.hpp"

namespace puzzlebench {

/// Compiles a copy of a program's main source in a scratch folder, where the program also runs.
class Build {
 public:
  /// All that it is given must outlive it.
  Build(const Sources& sources, const JavaNames& java, const JudgeToolchain& judge, Limits limits,
        const Launcher& launcher);

  struct Result {
    std::string errors{};  ///< Empty if it succeeded.
    Words remarks{};       ///< On the version of the language or of the compiler.
  };

  /// `text` is what the copy holds. A missing compiler is an Error, and a full disk a ScratchError.
  [[nodiscard]] Result compile(const std::string& text) const;

  [[nodiscard]] Command run_command() const { return command(language_.run); }

 private:
  struct Attempt {
    bool succeeded = false;
    std::string output;  // With the user's path for that of the copy.
  };

  [[nodiscard]] int judges_version() const;
  [[nodiscard]] Command command(std::string_view pattern) const;
  [[nodiscard]] Command compiler_for(std::string_view pattern) const;
  [[nodiscard]] Attempt attempt(std::string_view pattern) const;
  [[nodiscard]] std::string errors_of_usual_builds() const;
  [[nodiscard]] Words remarks_on_version(const Attempt& versioned) const;
  [[nodiscard]] Words remarks_on_compiler() const;
  void write(const std::string& name, const std::string& text) const;
  void link_imports() const;

  const Sources& sources_;
  const Language& language_ = *sources_.language;
  const JavaNames& java_;
  const JudgeToolchain& judge_;
  Limits limits_;
  const Launcher& launcher_;
  std::string file_;
  std::string folder_ = launcher_.scratch_folder();
};

/// The stem of the copy's name, which no file that a source uses is likely to have. A public Java
/// class keeps its own.
inline constexpr std::string_view kCopyStem = "judged_copy";

/// Visual Studio's precompiled headers, and what its own ones include. A build has empty ones.
inline constexpr std::array<std::string_view, 5> kVisualStudioHeaders{
    "pch.h", "stdafx.h", "targetver.h", "tchar.h", "SDKDDKVer.h"};

/// The line of a compiler's or linker's output that says most.
[[nodiscard]] std::string first_error(const std::string& errors);

}  // namespace puzzlebench
