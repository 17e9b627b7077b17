#pragma once

#include <string>

#include "puzzlebench/bench/terminal/words.hpp"

namespace puzzlebench {

/// The paths of what a folder holds, in order of name and without hidden files. With `extensions`,
/// only those that end in one, and it is an Error if none does.
[[nodiscard]] Words files_in(const std::string& folder, const Words& extensions = {});

/// In lower case, with its dot.
[[nodiscard]] std::string extension_of(const std::string& path);

/// The folder that a path is in: "." for a bare name.
[[nodiscard]] std::string folder_holding(const std::string& path);

/// False if either does not exist.
[[nodiscard]] bool is_same_file(const std::string& one, const std::string& other);

}  // namespace puzzlebench
