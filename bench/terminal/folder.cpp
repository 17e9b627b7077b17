#include "puzzlebench/bench/terminal/folder.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <filesystem>

#include "puzzlebench/core/support/error.hpp"

namespace puzzlebench {

Words files_in(const std::string& folder, const Words& extensions) {
  Words paths;
  std::error_code error;
  for (const std::filesystem::path& path : std::filesystem::directory_iterator(folder, error)) {
    const bool wanted =
        extensions.empty() || std::ranges::count(extensions, extension_of(path)) > 0;
    if (wanted && !path.filename().native().starts_with('.')) paths.push_back(path);
  }
  if (error) throw Error(fmt::format("cannot list {}: {}", quote(folder), error.message()));
  if (paths.empty() && !extensions.empty()) {
    throw Error(
        fmt::format("the folder {} has no {} file", quote(folder), fmt::join(extensions, " or ")));
  }
  std::ranges::sort(paths);
  return paths;
}

std::string extension_of(const std::string& path) {
  std::string extension = std::filesystem::path(path).extension();
  for (char& letter : extension)
    letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  return extension;
}

std::string folder_holding(const std::string& path) {
  const std::filesystem::path folder = std::filesystem::path(path).parent_path();
  return folder.empty() ? "." : folder;
}

bool is_same_file(const std::string& one, const std::string& other) {
  std::error_code missing;
  return std::filesystem::equivalent(one, other, missing);
}

}  // namespace puzzlebench
