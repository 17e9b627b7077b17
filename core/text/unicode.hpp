#pragma once

#include <string>
#include <string_view>

namespace puzzlebench {

inline constexpr char32_t kReplacementCharacter = 0xFFFD;

struct CodePoint {
  char32_t value;
  std::size_t bytes;
  bool valid;
};

/// The first character of non-empty UTF-8 text. A byte that starts none is an invalid one of
/// size 1.
[[nodiscard]] CodePoint first_code_point(std::string_view text);

void append_utf8(char32_t value, std::string& out);

[[nodiscard]] std::size_t count_code_points(std::string_view text);

/// "LINE:COLUMN" of a byte of a text, both from 1.
[[nodiscard]] std::string place_in(std::string_view text, std::size_t at);

/// Whether this is a letter of some script. Outside ASCII, all but the blocks of punctuation,
/// symbols and full-width digits count, which does not depend on the locale.
[[nodiscard]] bool is_letter(char32_t value);

/// Text that is safe on a terminal: control characters and invalid bytes become \xNN.
[[nodiscard]] std::string printable(std::string_view text);

}  // namespace puzzlebench
