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

/// Appends answers as lines in the judge's format, or "unproven" for want of one. The answer to
/// case `first + at` is answer_of(at), and cases count from 1.
template <Puzzle P>
void append_answers(std::uint64_t first, std::size_t count, const auto& answer_of,
                    std::string& out) {
  constexpr std::ptrdiff_t kLongestField = 20;
  constexpr std::ptrdiff_t kLongestLine = 2 * kLongestField + 3;
  // Many lines are appended at once, as each append costs as much as a line's digits do.
  constexpr std::ptrdiff_t kFewestLinesAtOnce = 64;
  std::array<char, kFewestLinesAtOnce * kLongestLine> lines;
  for (std::size_t at = 0; at < count;) {
    char* end = lines.data();
    for (; at < count && lines.data() + lines.size() - end >= kLongestLine; ++at) {
      if (P::numbered) {
        *end++ = '#';
        end = std::to_chars(end, end + kLongestField, first + at).ptr;
        *end++ = ' ';
      }
      const std::optional<int> answer = answer_of(at);
      end = answer ? std::to_chars(end, end + kLongestField, *answer).ptr
                   : std::ranges::copy(std::string_view("unproven"), end).out;
      *end++ = '\n';
    }
    out.append(lines.data(), end - lines.data());
  }
}

/// The same for one case.
template <Puzzle P>
void append_answer(std::uint64_t number, std::optional<int> answer, std::string& out) {
  append_answers<P>(number, 1, [&](std::size_t /*at*/) { return answer; }, out);
}

/// The judge's expected output for these answers.
template <Puzzle P>
[[nodiscard]] std::string answers_text(std::span<const int> answers) {
  std::string text;
  append_answers<P>(1, answers.size(), [&](std::size_t at) { return answers[at]; }, text);
  return text;
}

}  // namespace puzzlebench
