#pragma once

#include <initializer_list>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "puzzlebench/bench/judge/language.hpp"

namespace puzzlebench {

struct Token {
  std::string_view text;  ///< A word, one mark, or what stands between quotes.
  bool quoted = false;
  std::size_t line = 1;

  bool operator==(std::string_view word) const { return !quoted && text == word; }
};

struct JavaNames {
  std::string package;
  std::string public_class;  ///< The file must be named after it. Empty if there is none.
  std::string main_class;    ///< It is given without the package. Empty if there is none.
};

/// A file that a source uses in place of standard input or output.
struct OpenedFile {
  Token name;
  bool for_output = false;
};

/// What a source file's text shows about how to build and run it. Comments never count.
class SourceText {
 public:
  SourceText(std::string text, Language::Syntax syntax);
  SourceText(const SourceText&) = delete;  // The tokens are views of the text.
  SourceText& operator=(const SourceText&) = delete;

  [[nodiscard]] const std::string& text() const { return text_; }
  [[nodiscard]] bool has_main() const { return has_phrase({"main", "("}); }
  [[nodiscard]] bool looks_like_cpp() const;

  /// What its #include lines name, without the quotes or angle brackets.
  [[nodiscard]] Words includes() const;

  /// The stems that it imports: `board` for `import board` and for require('./board.js').
  [[nodiscard]] std::set<std::string> imports() const;

  /// All of its words, and the stems of the headers that it includes.
  [[nodiscard]] std::set<std::string> names() const;

  /// The C or C++ compiler's flags for the libraries that it uses: OpenMP, threads or oneTBB.
  [[nodiscard]] std::set<std::string> threading_flags() const;

  [[nodiscard]] JavaNames java_names() const;
  [[nodiscard]] std::vector<OpenedFile> opened_files() const;

 private:
  [[nodiscard]] bool has_phrase(std::initializer_list<std::string_view> phrase) const;

  std::string text_;
  std::vector<Token> tokens_;
};

}  // namespace puzzlebench
