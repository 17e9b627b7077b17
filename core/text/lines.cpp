#include "puzzlebench/core/text/lines.hpp"

#include <utf8proc.h>

#include <algorithm>

#include "puzzlebench/core/text/unicode.hpp"

namespace puzzlebench {
namespace {

/// The one ASCII character that another stands for, or 0.
char ascii_for(char32_t character) {
  const auto value = static_cast<utf8proc_int32_t>(character);
  // For ASCII, decomposing is all that NFKC does.
  utf8proc_int32_t form = 0;
  const auto options = static_cast<utf8proc_option_t>(UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT);
  if (utf8proc_decompose_char(value, &form, 1, options, nullptr) == 1 && form < 0x80) {
    return static_cast<char>(form);
  }
  const std::string_view category = utf8proc_category_string(value);
  if (category[0] == 'Z' || category == "Cf") return ' ';
  if (category == "Ps") return '(';
  if (category == "Pe") return ')';
  if (category == "Pi" || category == "Pf") return '"';
  return character == U'、' ? ',' : '\0';
}

/// The size of the zeros, with any exponent of zero, that a text starts with.
std::size_t zeros_in(std::string_view text) {
  constexpr std::string_view kExponent = "e+00";
  const std::size_t zeros = std::min(text.find_first_not_of('0'), text.size());
  return zeros + (text.substr(zeros).starts_with(kExponent) ? kExponent.size() : 0);
}

}  // namespace

bool is_plain(std::string_view line) {
  return std::ranges::all_of(line, [](char byte) {
    return is_digit(byte) || byte == ' ' || byte == '\t' || byte == ',' || byte == ';';
  });
}

std::string plain_line(std::string_view line) {
  std::string plain;
  while (!line.empty()) {
    const CodePoint next = first_code_point(line);
    if (const char ascii = next.bytes > 1 ? ascii_for(next.value) : '\0'; ascii != '\0') {
      plain += ascii;
    } else {
      plain += line.substr(0, next.bytes);
    }
    line.remove_prefix(next.bytes);
  }
  plain.resize(std::min({plain.find('#'), plain.find("//"), plain.size()}));
  blank_zero_fractions(plain, '.');
  return plain;
}

bool is_utf8(std::string_view line) {
  while (!line.empty()) {
    const CodePoint next = first_code_point(line);
    if (!next.valid) return false;
    line.remove_prefix(next.bytes);
  }
  return true;
}

std::size_t count_decimal_commas(std::string_view line) {
  const auto ends_number = [](char byte) { return byte != ',' && is_separator(byte); };
  for (std::size_t count = 0;; ++count) {
    line = {std::ranges::find_if_not(line, ends_number), line.end()};
    if (line.empty()) return count;
    const std::string_view number(line.begin(), std::ranges::find_if(line, ends_number));
    const std::string_view fraction(std::ranges::find_if_not(number, is_digit), number.end());
    if (fraction.size() == number.size() || !fraction.starts_with(",0") ||
        zeros_in(fraction.substr(1)) + 1 != fraction.size()) {
      return 0;
    }
    line.remove_prefix(number.size());
  }
}

void blank_zero_fractions(std::string& line, char point) {
  for (std::size_t at = line.find(point, 1); at < line.size(); at = line.find(point, at + 1)) {
    const std::size_t end = at + 1 + zeros_in(std::string_view(line).substr(at + 1));
    if (is_digit(line[at - 1]) && (end == line.size() || is_separator(line[end]))) {
      std::fill_n(&line[at], end - at, ' ');
    }
  }
}

}  // namespace puzzlebench
