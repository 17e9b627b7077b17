#pragma once

#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "puzzlebench/bench/judge/language.hpp"

// What must be known of a source file to run it as its author wrote it. Comments never count.

namespace puzzlebench {

/// A file's text as UTF-8. It may be in UTF-16 with its mark, or in CP949.
[[nodiscard]] std::string read_source(const std::string& path, Language::Syntax syntax);

struct Token {
  std::string_view text;  ///< A word, one mark, or what stands between quotes.
  bool quoted = false;
  std::size_t line = 1;

  bool operator==(std::string_view word) const { return !quoted && text == word; }
};

/// The tokens are views of `source`.
[[nodiscard]] std::vector<Token> tokens_of(std::string_view source, Language::Syntax syntax);

/// What the #include lines of C or C++ name, without their quotes or angle brackets.
[[nodiscard]] Words included_names(std::span<const Token> tokens);

/// Whether these tokens follow one another somewhere.
[[nodiscard]] bool has_phrase(std::span<const Token> tokens,
                              std::initializer_list<std::string_view> phrase);

struct JavaNames {
  std::string package;
  std::string public_class;  ///< Which the file must be named after. Empty if there is none.
  std::string main_class;    ///< In full, as `java` takes it. Empty if there is none.
};

[[nodiscard]] JavaNames java_names(std::span<const Token> tokens);

/// A file that a source uses in place of standard input or output.
struct OpenedFile {
  Token name;
  bool for_output = false;
};

[[nodiscard]] std::vector<OpenedFile> opened_files(std::span<const Token> tokens);

}  // namespace puzzlebench
