#pragma once

#include <string>

#include "puzzlebench/bench/terminal/words.hpp"

namespace puzzlebench {

/// The paths of what a folder holds, in order of name and without hidden files. With `extensions`,
/// only those that end in one, and it is an Error if none does.
[[nodiscard]] Words files_in(const std::string& folder, const Words& extensions = {});

}  // namespace puzzlebench
