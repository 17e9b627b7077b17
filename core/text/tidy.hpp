#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "puzzlebench/core/puzzle.hpp"

// Tidy text is the exact form in which instances are written: single digits, single spaces and
// LF. It has a vector path, which accepts nothing that the scanner would read differently.

namespace puzzlebench {

/// The vector path may read this many bytes past the text that it is given.
inline constexpr std::size_t kTidyPadding = 64;

using DigitRow = std::array<std::uint8_t, 16>;

/// Decodes `height` tidy lines of `width` digits into `rows`, the last line first and each padded
/// with zeros. Returns false if they are not tidy or a digit is above `greatest`.
[[nodiscard]] bool decode_tidy_rows(std::string_view text, int width, int height, int greatest,
                                    DigitRow* rows);

/// Writes rows as tidy text, which is the reverse of decode_tidy_rows.
void append_tidy_rows(const DigitRow* rows, int width, int height, std::string& out);

}  // namespace puzzlebench
