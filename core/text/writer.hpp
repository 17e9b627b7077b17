#pragma once

#include <algorithm>
#include <array>
#include <charconv>
#include <concepts>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "puzzlebench/core/puzzle.hpp"

namespace puzzlebench {

void append_number(std::integral auto number, std::string& out) {
  std::array<char, 24> digits;
  out.append(digits.data(), std::to_chars(digits.begin(), digits.end(), number).ptr);
}

/// Appends a JSON array of numbers.
void append_array(const auto& numbers, std::string& out) {
  out += '[';
  for (bool first = true; const int number : numbers) {
    if (!std::exchange(first, false)) out += ',';
    append_number(number, out);
  }
  out += ']';
}

/// What a file of `count` instances starts with.
template <Puzzle P>
[[nodiscard]] std::string file_header(std::uint64_t count) {
  return P::numbered ? std::to_string(count) + '\n' : "";
}

/// Appends the instance that has `index` others before it in its file.
template <Puzzle P>
void append_instance(const InstanceOf<P>& instance, std::uint64_t index, std::string& out) {
  if (index > 0) out += P::separator;
  P::write(instance, out);
}

/// A whole file, in the judge's exact form.
template <Puzzle P>
[[nodiscard]] std::string to_text(std::span<const InstanceOf<P>> instances) {
  std::string text = file_header<P>(instances.size());
  for (std::size_t index = 0; index < instances.size(); ++index) {
    append_instance<P>(instances[index], index, text);
  }
  return text;
}

/// Appends answers as lines in the judge's format, with "unproven" for a missing one. If
/// `numbered`, the first is the answer to case `first`.
void append_answers(bool numbered, std::uint64_t first, std::span<const std::optional<int>> answers,
                    std::string& out);

/// Appends the answer to one case.
template <Puzzle P>
void append_answer(std::uint64_t number, std::optional<int> answer, std::string& out) {
  append_answers(P::numbered, number, {&answer, 1}, out);
}

/// The judge's expected output for these answers.
template <Puzzle P>
[[nodiscard]] std::string answers_text(std::span<const int> answers) {
  std::string text;
  append_answers(P::numbered, 1, std::vector<std::optional<int>>(answers.begin(), answers.end()),
                 text);
  return text;
}

}  // namespace puzzlebench
