#pragma once

#include <string>

#include "puzzlebench/bench/terminal/words.hpp"

namespace puzzlebench {

/// Returns the sorted paths in a folder, without hidden files. If `extensions` are given, it
/// returns only the paths that end in one, and throws Error if none does.
[[nodiscard]] Words files_in(const std::string& folder, const Words& extensions = {});

/// Returns a path's extension in lower case, with its dot.
[[nodiscard]] std::string extension_of(const std::string& path);

/// Returns the folder that a path is in, which is "." for a bare name.
[[nodiscard]] std::string folder_holding(const std::string& path);

/// Returns false if either does not exist.
[[nodiscard]] bool is_same_file(const std::string& one, const std::string& other);

}  // namespace puzzlebench
