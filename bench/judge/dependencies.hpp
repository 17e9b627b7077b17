#pragma once

#include <string>

#include "puzzlebench/bench/judge/language.hpp"

// What a source file needs besides itself.

namespace puzzlebench {

/// The files near a source that it uses, directly or through each other. In C and C++ they are
/// those that it includes. In other languages they are the sources beside it that it names.
[[nodiscard]] Words files_used_by(const std::string& path, const Language& language);

/// The compiler's flags for the threading libraries that these C or C++ files use: OpenMP, threads
/// or oneTBB.
[[nodiscard]] Words threading_flags(const Words& paths);

}  // namespace puzzlebench
