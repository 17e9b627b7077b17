#pragma once

#include <string>

#include "puzzlebench/bench/judge/language.hpp"

namespace puzzlebench {

/// A program's source files, and how to build them.
struct Sources {
  std::string main;  ///< The path of the one that it starts in.
  const Language* language = nullptr;
  Words companions{};       ///< Other files to compile with it.
  Words include_folders{};  ///< For C or C++, besides the folder of `main`.
  Words flags{};            ///< For a C or C++ compiler, after our own.
  bool may_import = false;  ///< It may use the classes or modules beside it. C may always include.
  bool language_is_fixed = false;  ///< The user has named it, so no other is tried.

  [[nodiscard]] bool is_native() const { return language->runtime == Language::Runtime::native; }

  /// All that go into the program, `main` first.
  [[nodiscard]] Words files() const;

  /// The same files, as another language.
  [[nodiscard]] Sources as(std::string_view language_name) const;
};

}  // namespace puzzlebench
