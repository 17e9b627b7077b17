#pragma once

#include <optional>
#include <string>
#include <vector>

#include "puzzlebench/bench/judge/sources.hpp"

namespace puzzlebench {

/// One program that a class has handed in.
struct ClassEntry {
  std::string name;                  ///< A file's stem, or a student's folder.
  std::string full_name;             ///< This is used if another solver has that name.
  std::optional<Sources> sources{};  ///< A student's folder may have none.
};

struct ClassFolder {
  std::vector<ClassEntry> entries;
  Words passed_over;  ///< Paths that hold no program.
};

/// Each source file in the folder is a program, and so is each folder in it. A student's folder
/// with several main files gives a program for each. It is an Error if there is no source at all.
[[nodiscard]] ClassFolder read_class_folder(const std::string& folder);

}  // namespace puzzlebench
