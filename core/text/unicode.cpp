#include "puzzlebench/core/text/unicode.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

namespace puzzlebench {
namespace {

bool is_continuation(char byte) { return (static_cast<unsigned char>(byte) & 0xC0) == 0x80; }

/// Control characters, and those without width that break words or change the text's direction.
bool is_invisible(char32_t value) {
  const auto within = [&](char32_t first, char32_t last) {
    return value >= first && value <= last;
  };
  return value < 0x20 || within(0x7F, 0x9F) || value == 0x200B || within(0x202A, 0x202E) ||
         within(0x2060, 0x2069) || value == 0xFEFF;
}

}  // namespace

CodePoint first_code_point(std::string_view text) {
  constexpr CodePoint kInvalid{kReplacementCharacter, 1, false};
  constexpr std::array<char32_t, 5> kLeastOfSize{0, 0, 0x80, 0x800, 0x10000};
  const auto lead = static_cast<unsigned char>(text.front());
  if (lead < 0x80) return {lead, 1, true};
  const auto bytes = static_cast<std::size_t>(std::countl_one(lead));
  if (bytes < 2 || bytes > 4 || bytes > text.size()) return kInvalid;
  char32_t value = lead & (0x7FU >> bytes);
  for (const char byte : text.substr(1, bytes - 1)) {
    if (!is_continuation(byte)) return kInvalid;
    value = value << 6 | (byte & 0x3F);
  }
  const bool surrogate = value >= 0xD800 && value < 0xE000;
  if (value < kLeastOfSize[bytes] || value > 0x10FFFF || surrogate) return kInvalid;
  return {value, bytes, true};
}

void append_utf8(char32_t value, std::string& out) {
  if (value < 0x80) return out.push_back(static_cast<char>(value));
  const int tail = 1 + (value >= 0x800 ? 1 : 0) + (value >= 0x10000 ? 1 : 0);
  out.push_back(static_cast<char>((0xFF80U >> tail) | (value >> (6 * tail))));
  for (int shift = 6 * (tail - 1); shift >= 0; shift -= 6) {
    out.push_back(static_cast<char>(0x80 | (value >> shift & 0x3F)));
  }
}

std::size_t count_code_points(std::string_view text) {
  return text.size() - std::ranges::count_if(text, is_continuation);
}

std::string place_in(std::string_view text, std::size_t at) {
  const std::string_view before = text.substr(0, at);
  return fmt::format("{}:{}", std::ranges::count(before, '\n') + 1,
                     count_code_points(before.substr(before.rfind('\n') + 1)) + 1);
}

bool is_letter(char32_t value) {
  constexpr std::array<std::pair<char32_t, char32_t>, 13> kOthers{{
      {0x00, 0x40},
      {0x5B, 0x60},
      {0x7B, 0xBF},
      {0xD7, 0xD7},
      {0xF7, 0xF7},
      {0x660, 0x66D},
      {0x2000, 0x2BFF},
      {0x3000, 0x303F},
      {0xE000, 0xF8FF},
      {0xFE00, 0xFE6F},
      {0xFEFF, 0xFF20},
      {0xFFE0, 0xFFFF},
      {0x1F000, 0x1FFFF},
  }};
  return std::ranges::none_of(
      kOthers, [&](const auto& block) { return value >= block.first && value <= block.second; });
}

std::string printable(std::string_view text) {
  std::string out;
  while (!text.empty()) {
    const CodePoint next = first_code_point(text);
    for (const char byte : text.substr(0, next.bytes)) {
      if (next.valid && !is_invisible(next.value)) {
        out.push_back(byte);
      } else {
        out += fmt::format("\\x{:02x}", static_cast<unsigned char>(byte));
      }
    }
    text.remove_prefix(next.bytes);
  }
  return out;
}

}  // namespace puzzlebench
