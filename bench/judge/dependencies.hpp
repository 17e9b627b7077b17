#pragma once

#include <string>

#include "puzzlebench/bench/judge/language.hpp"

// What a source file needs besides itself.

namespace puzzlebench {

/// The source files in a folder and below it, without hidden ones and those that tools leave
/// behind.
[[nodiscard]] Words sources_below(const std::string& folder);

/// Whether the path is a folder, and not one that a tool has left behind.
[[nodiscard]] bool may_hold_sources(const std::string& path);

/// The files near a source that it uses, directly or through each other. In C and C++ they are
/// those that it includes. In other languages they are the sources and packages beside it that it
/// names.
[[nodiscard]] Words files_used_by(const std::string& path, const Language& language);

/// The compiler's flags for the threading libraries that these C or C++ files use: OpenMP, threads
/// or oneTBB.
[[nodiscard]] Words threading_flags(const Words& paths);

}  // namespace puzzlebench
