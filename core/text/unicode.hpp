#pragma once

#include <string>
#include <string_view>

#include "puzzlebench/core/support/error.hpp"  // printable

namespace puzzlebench {

inline constexpr char32_t kReplacementCharacter = 0xFFFD;

struct CodePoint {
  char32_t value;
  std::size_t bytes;
  bool valid;
};

/// Decodes the first character of non-empty UTF-8 text. A byte that starts no character gives an
/// invalid CodePoint of size 1.
[[nodiscard]] CodePoint first_code_point(std::string_view text);

void append_utf8(char32_t value, std::string& out);

[[nodiscard]] std::size_t count_code_points(std::string_view text);

/// Returns the position of the byte `at` as "LINE:COLUMN", both counted from 1.
[[nodiscard]] std::string place_in(std::string_view text, std::size_t at);

/// Whether this is a letter of some script, whatever the locale.
[[nodiscard]] bool is_letter(char32_t value);

/// The columns that text takes on a terminal: two for a Korean syllable, none for an accent.
[[nodiscard]] std::size_t display_width(std::string_view text);

/// The longest start of a text that takes at most `columns`.
[[nodiscard]] std::string_view cut_to_width(std::string_view text, std::size_t columns);

}  // namespace puzzlebench
