#pragma once

#include <optional>
#include <string>

#include "puzzlebench/bench/judge/sources.hpp"
#include "puzzlebench/bench/process/launcher.hpp"

namespace puzzlebench {

/// A user's program, ready to run unless it has compile errors.
struct Submission {
  Command command;
  const Language* language = nullptr;  ///< Null for a command that runs compiled code.
  Limits limits{};
  std::optional<Sources> sources{};  ///< Nothing if the command is the user's own.
  std::string compile_errors{};
  Words advice{};  ///< What to know or to change before submitting it.
};

/// Builds a program as the judge would. Unless its language is fixed, Python becomes PyPy where
/// that is the judge's and is installed, and C becomes C++ if only that compiles. A missing
/// compiler is an Error, and a full disk a ScratchError.
[[nodiscard]] Submission build_submission(const Sources& sources, const JudgeToolchain& judge,
                                          Limits limits, const Launcher& launcher);

}  // namespace puzzlebench
