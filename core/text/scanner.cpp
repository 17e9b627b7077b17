#include "puzzlebench/core/text/scanner.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cstring>
#include <functional>
#include <utility>

#include "puzzlebench/core/text/lines.hpp"
#include "puzzlebench/core/text/unicode.hpp"

namespace puzzlebench {
namespace {

/// This much of the input's start is kept, to recognise another puzzle's format after an error. It
/// holds several instances of any size.
constexpr std::size_t kHeadBytes = 8192;

/// A pipe with this much buffered holds a whole instance, however that is spelled.
constexpr std::size_t kAmpleBytes = 4096;

constexpr std::string_view kOpeningBrackets = "[{(";
constexpr std::string_view kBrackets = "[{()}]";

bool is_line_break(char byte) { return byte == '\n' || byte == '\r'; }

}  // namespace

bool Scanner::refill() {
  if (ended_) return false;
  const std::size_t before = buffer_.view().size();
  ended_ = !buffer_.refill(source_);
  head_.append(buffer_.view().substr(before, kHeadBytes - head_.size()));
  return !ended_;
}

std::size_t Scanner::find_line_end() {
  for (std::size_t end = 0;;) {
    const std::string_view text = buffer_.view();
    end = std::find_if(text.begin() + end, text.end(), is_line_break) - text.begin();
    if (end > kMaxLineBytes) {
      ++line_number_;
      fail(fmt::format("a line of at most {} MiB", kMaxLineBytes >> 20), "a longer one");
    }
    if (end < text.size() || !refill()) return end;
  }
}

bool Scanner::next_line() {
  buffer_.consume(std::exchange(line_bytes_, 0));
  line_.clear();
  at_ = 0;
  if (std::exchange(after_cr_, false)) {
    if (buffer_.view().empty()) refill();
    if (buffer_.view().starts_with('\n')) buffer_.consume(1);
  }
  const std::size_t end = find_line_end();
  const std::string_view text = buffer_.view();
  exhausted_ = text.empty();
  if (exhausted_) return false;
  line_bytes_ = std::min(text.size(), end + (text.substr(end).starts_with("\r\n") ? 2 : 1));
  after_cr_ = text.substr(end) == "\r";
  ++line_number_;
  line_has_brackets_ = false;
  line_.assign(text.substr(0, end));
  if (!is_plain(line_)) {
    line_ = plain_line(line_);
    line_has_brackets_ = line_.find_first_of(kOpeningBrackets) != std::string::npos;
  }
  if (decimal_commas_ && count_decimal_commas(line_) > 0) blank_zero_fractions(line_, ',');
  return true;
}

bool Scanner::line_has_value() {
  while (at_ < line_.size() && is_separator(line_[at_])) ++at_;
  return at_ < line_.size();
}

bool Scanner::has_value() {
  if (at_start_) return find_instance({[](Scanner& ahead) { ahead.fail("a title"); }});
  while (!line_has_value()) {
    if (!next_line()) return false;
  }
  return true;
}

std::string_view Scanner::next_word() const {
  const std::string_view rest = rest_of_line();
  return {rest.begin(), std::ranges::find_if(rest, is_separator)};
}

std::size_t Scanner::values_on_line(std::size_t enough) {
  const std::size_t start = at_;
  std::size_t count = 0;
  for (; count < enough && line_has_value(); ++count) at_ += next_word().size();
  at_ = start;
  return count;
}

std::size_t Scanner::digits_on_line(std::size_t enough) {
  const std::size_t start = at_;
  std::size_t count = 0;
  // Anything else counts as well, so that it is refused where it stands.
  for (; count < enough && line_has_value(); ++count) {
    at_ += first_code_point(rest_of_line()).bytes;
  }
  at_ = start;
  return count;
}

std::string_view Scanner::bracketed_text() {
  if (!line_has_brackets_ || !line_has_value()) return {};
  std::size_t start = at_;
  while (start > 0 && is_separator(line_[start - 1])) --start;
  const std::string_view before = std::string_view(line_).substr(start, at_ - start);
  if (before.find_first_of(kOpeningBrackets) == std::string_view::npos) return {};

  const std::string_view rest = rest_of_line();
  const std::size_t end = rest.find_first_of(kBrackets);
  if (end == std::string_view::npos || kOpeningBrackets.find(rest[end]) != std::string_view::npos)
    return {};
  const std::string_view inside = rest.substr(0, end);
  return std::ranges::count_if(inside, is_digit) > 1 ? inside : std::string_view();
}

std::size_t Scanner::values_in_brackets() {
  const std::string_view inside = bracketed_text();
  return inside.empty() ? 0 : for_line(inside).values_on_line(inside.size());
}

std::size_t Scanner::digits_in_brackets() {
  return std::ranges::count_if(bracketed_text(), std::not_fn(is_separator));
}

Scanner Scanner::for_line(std::string_view line) {
  Scanner scanner(Source{});
  scanner.line_ = line;
  scanner.line_has_brackets_ = line.find_first_of(kOpeningBrackets) != std::string_view::npos;
  scanner.at_start_ = false;
  scanner.ended_ = true;
  return scanner;
}

bool Scanner::take_name(std::string_view name) {
  if (!line_has_value()) return false;
  const std::string_view rest = rest_of_line();
  const auto upper = [](unsigned char letter) { return std::toupper(letter); };
  if (!std::ranges::equal(rest.substr(0, name.size()), name, {}, upper, upper)) return false;
  const std::size_t sign = rest.find_first_not_of(' ', name.size());
  if (sign == std::string_view::npos || rest[sign] != '=') return false;
  at_ += sign + 1;
  return true;
}

bool Scanner::take_number(std::uint64_t least, std::uint64_t greatest, std::uint64_t& number) {
  if (!line_has_value()) return false;
  const auto [end, error] = std::from_chars(&line_[at_], line_.data() + line_.size(), number);
  const auto after = static_cast<std::size_t>(end - line_.data());
  if (error != std::errc{} || (after < line_.size() && !is_separator(line_[after]))) return false;
  if (number < least || number > greatest) return false;
  at_ = after;
  return true;
}

bool Scanner::take_digit(int greatest, int& digit) {
  if (!line_has_value()) return false;
  digit = line_[at_] - '0';
  if (digit < 0 || digit > greatest) return false;
  ++at_;
  return true;
}

std::string Scanner::place() const {
  return fmt::format("{}:{}:{}", name(), line_number_ + (exhausted_ ? 1 : 0),
                     count_code_points({line_.data(), at_}) + 1);
}

std::string Scanner::describe_next() const {
  if (exhausted_) return "the end of the input";
  const std::string_view word = next_word();
  if (word.empty()) return "the end of the line";
  return quote(word) + (is_utf8(line_) ? "" : " (the file is not UTF-8; save it as UTF-8)");
}

void Scanner::fail(std::string_view expected) const { fail(expected, describe_next()); }

void Scanner::fail(std::string_view expected, std::string_view found) const {
  throw InputError(
      fmt::format("{}: expected {}, found {}{}", place(), expected, found, likely_cause_));
}

void Scanner::fail_as_empty() const {
  throw InputError(fmt::format("{}: {}it holds no instances{}", name(),
                               likely_cause_.empty() ? "empty: " : "", likely_cause_));
}

void Scanner::doubt(std::string_view reason) {
  if (doubts_++ == 0) first_doubt_ = fmt::format("{}: {}", place(), reason);
  likely_cause_ = fmt::format("; at line {}, {}", line_number_, reason);
}

std::string Scanner::warning() const {
  if (doubts_ <= 1) return first_doubt_;
  return fmt::format("{} (and {} more like it)", first_doubt_, doubts_ - 1);
}

bool Scanner::may_wait() {
  if (ended_) return false;
  const std::size_t on_line = line_has_value() ? line_.size() - at_ : 0;
  return on_line + buffer_.view().size() - line_bytes_ <= (interactive() ? kAmpleBytes : 1);
}

bool Scanner::between_lines() {
  if (after_cr_) return false;
  if (line_bytes_ == 0) return true;
  if (!line_has_value()) {
    buffer_.consume(line_bytes_);
  } else if (at_ == 0) {
    --line_number_;
  } else {
    return false;
  }
  line_.clear();
  line_bytes_ = at_ = 0;
  return true;
}

bool has_tidy_shape(std::string_view text, std::size_t lines) {
  text.remove_prefix(text.find('\n') + 1);
  if (lines < 2 || text.empty()) return false;
  const std::size_t pitch = text.size() / (lines - 1);
  if (pitch % 2 != 0 || pitch * (lines - 1) != text.size()) return false;
  // This loop has no branches, so that the compiler vectorises it.
  std::uint16_t good = 0;
  for (std::size_t at = 0; at < text.size(); at += 2) {
    std::uint16_t cell = 0;
    std::memcpy(&cell, &text[at], sizeof cell);
    const bool digit_and_space = static_cast<std::uint16_t>(cell - ('0' | ' ' << 8)) <= 9;
    good += static_cast<std::uint16_t>(digit_and_space);
  }
  for (std::size_t end = pitch; end <= text.size(); end += pitch) {
    if (text[end - 1] != '\n' || !is_digit(text[end - 2])) return false;
  }
  return good + lines - 1 == text.size() / 2;
}

}  // namespace puzzlebench
