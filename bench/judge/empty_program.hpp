#pragma once

#include <optional>
#include <string>

#include "puzzlebench/bench/judge/submission.hpp"

namespace puzzlebench {

/// A way to build and start programs.
struct Toolchain {
  const Language* language = nullptr;
  Words flags{};              ///< For a C or C++ compiler.
  std::string interpreter{};  ///< The user's own, in place of the language's usual one.

  bool operator==(const Toolchain&) const = default;
};

/// The time of a whole process that does nothing, on one core. Nothing if the toolchain cannot
/// build or run such a program.
[[nodiscard]] std::optional<Seconds> time_empty_program(const Toolchain& toolchain, Limits limits,
                                                        const Launcher& launcher);

}  // namespace puzzlebench
