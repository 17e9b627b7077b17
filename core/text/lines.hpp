#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <string_view>

// One line of pasted text, character by character. This header is not installed.

namespace puzzlebench {

[[nodiscard]] constexpr bool is_digit(char byte) { return byte >= '0' && byte <= '9'; }

/// White space, list marks, brackets, quotes, and the end-of-file mark of DOS.
[[nodiscard]] inline bool is_separator(char byte) {
  static constexpr auto kSeparators = [] {
    std::array<bool, 256> table{};
    for (const char mark : std::string_view(" \t\v\f,;|()[]{}<>\"'\x1A")) table[mark] = true;
    return table;
  }();
  return kSeparators[static_cast<unsigned char>(byte)];
}

/// Whether a line is only digits, blanks, commas and semicolons, as most are.
[[nodiscard]] bool is_plain(std::string_view line);

/// A line without its comment, with ASCII for each character that stands for some, and with blanks
/// for fractions of zero. Every character keeps its column.
[[nodiscard]] std::string plain_line(std::string_view line);

[[nodiscard]] bool is_utf8(std::string_view line);

/// How many numbers a line has if every one is like "1,0", and otherwise 0.
[[nodiscard]] std::size_t count_decimal_commas(std::string_view line);

/// Turns "1.0", "1." and "1.00e+00" into "1" and blanks, for this decimal point.
void blank_zero_fractions(std::string& line, char point);

}  // namespace puzzlebench
