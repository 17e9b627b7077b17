#include "puzzlebench/core/text/unicode.hpp"

#include <fmt/format.h>
#include <utf8proc.h>

#include <algorithm>
#include <array>

namespace puzzlebench {
namespace {

std::size_t width_of(CodePoint character) {
  return utf8proc_charwidth(static_cast<utf8proc_int32_t>(character.value));
}

}  // namespace

CodePoint first_code_point(std::string_view text) {
  utf8proc_int32_t value = 0;
  const utf8proc_ssize_t size = utf8proc_iterate(
      reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &value);
  if (size <= 0) return {kReplacementCharacter, 1, false};
  return {static_cast<char32_t>(value), static_cast<std::size_t>(size), true};
}

void append_utf8(char32_t value, std::string& out) {
  std::array<utf8proc_uint8_t, 4> bytes{};
  const auto size = utf8proc_encode_char(static_cast<utf8proc_int32_t>(value), bytes.data());
  out.append(bytes.begin(), bytes.begin() + size);
}

std::size_t count_code_points(std::string_view text) {
  std::size_t count = 0;
  for (; !text.empty(); ++count) text.remove_prefix(first_code_point(text).bytes);
  return count;
}

std::string place_in(std::string_view text, std::size_t at) {
  const std::string_view before = text.substr(0, at);
  return fmt::format("{}:{}", std::ranges::count(before, '\n') + 1,
                     count_code_points(before.substr(before.rfind('\n') + 1)) + 1);
}

bool is_letter(char32_t value) {
  return utf8proc_category_string(static_cast<utf8proc_int32_t>(value))[0] == 'L';
}

std::size_t display_width(std::string_view text) {
  std::size_t columns = 0;
  while (!text.empty()) {
    const CodePoint next = first_code_point(text);
    columns += width_of(next);
    text.remove_prefix(next.bytes);
  }
  return columns;
}

std::string_view cut_to_width(std::string_view text, std::size_t columns) {
  std::size_t end = 0;
  while (end < text.size()) {
    const CodePoint next = first_code_point(text.substr(end));
    if (width_of(next) > columns) break;
    columns -= width_of(next);
    end += next.bytes;
  }
  return text.substr(0, end);
}

}  // namespace puzzlebench
