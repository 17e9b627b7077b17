#pragma once

#include <charconv>
#include <memory>
#include <optional>
#include <string_view>

namespace puzzlebench {

/// Parses all of `text` as a decimal number, whatever the locale. Returns nothing if it is not one.
template <class Number>
[[nodiscard]] std::optional<Number> to_number(std::string_view text) {
  Number number{};
  const char* const end = std::to_address(text.end());
  const auto [stop, error] = std::from_chars(std::to_address(text.begin()), end, number);
  if (error != std::errc{} || stop != end) return std::nullopt;
  return number;
}

}  // namespace puzzlebench
