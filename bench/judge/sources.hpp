#pragma once

#include <string>

#include "puzzlebench/bench/judge/source_text.hpp"

// Reading a program's source files, and finding those that it uses.

namespace puzzlebench {

/// A program's source files, and how to build them.
struct Sources {
  std::string main;  ///< The path of the file that it starts in.
  const Language* language = nullptr;
  Words companions{};       ///< Other files to compile with it.
  Words include_folders{};  ///< C and C++ look in these after the folder of `main`.
  Words flags{};            ///< These go to a C or C++ compiler, after our own.
  bool may_import = false;  ///< It may use the classes or modules beside it. C may always include.
  bool language_is_fixed = false;  ///< The user has named it, so no other is tried.

  [[nodiscard]] bool is_native() const { return language->runtime == Language::Runtime::native; }

  /// Reads them to find all that go into the program. `main` comes first.
  [[nodiscard]] Words files() const;

  /// The same files, as another language.
  [[nodiscard]] Sources as(std::string_view language_name) const;
};

/// The file may be in UTF-8, in UTF-16 with its byte-order mark, or in CP949.
[[nodiscard]] SourceText read_source(const std::string& path, const Language& language);

/// The files near a source that it uses, directly or through each other. In C and C++ they are
/// those that it includes. In other languages they are the sources and packages beside it that it
/// names.
[[nodiscard]] Words files_used_by(const std::string& path, const Language& language);

/// Whether the path is a folder, and not one that a tool has left behind.
[[nodiscard]] bool may_hold_sources(const std::string& path);

/// The source files in a folder and below it, without hidden ones and those that tools leave.
[[nodiscard]] Words sources_below(const std::string& folder);

}  // namespace puzzlebench
