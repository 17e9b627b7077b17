#include "puzzlebench/core/text/scanner.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <utility>

#include "puzzlebench/core/text/unicode.hpp"

namespace puzzlebench {
namespace {

constexpr std::size_t kHeadBytes = 8192;

bool is_digit(char byte) { return byte >= '0' && byte <= '9'; }
bool is_line_break(char byte) { return byte == '\n' || byte == '\r'; }
bool starts_comment(std::string_view text) { return text[0] == '#' || text.starts_with("//"); }

/// The size of the separator that non-empty `text` starts with, or 0.
std::size_t separator_size(std::string_view text) {
  const char byte = text[0];
  if (byte == ' ' || byte == '\t' || byte == ',' || byte == ';') return 1;
  if (static_cast<unsigned char>(byte) < 0x80) return 0;
  const CodePoint next = first_code_point(text);
  // No-break spaces of every width, and the ideographic space of East Asian keyboards.
  constexpr std::u32string_view kSpaces = U"\u00A0\u2007\u202F\uFEFF\u3000";
  return kSpaces.find(next.value) != std::u32string_view::npos ? next.bytes : 0;
}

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
    // A CR at the very end may be the first half of a CRLF.
    const bool complete = end < text.size() && (text[end] == '\n' || end + 1 < text.size());
    if (complete || !refill()) return end;
  }
}

bool Scanner::next_line() {
  buffer_.consume(std::exchange(line_bytes_, 0));
  line_ = {};
  at_ = 0;
  const std::size_t end = find_line_end();
  const std::string_view text = buffer_.view();
  exhausted_ = text.empty();
  if (exhausted_) return false;
  line_ = text.substr(0, end);
  line_bytes_ = std::min(text.size(), end + (text.substr(end).starts_with("\r\n") ? 2 : 1));
  ++line_number_;
  return true;
}

bool Scanner::line_has_value() {
  while (at_ < line_.size()) {
    if (is_digit(line_[at_])) return true;
    const std::size_t size = separator_size(line_.substr(at_));
    if (size == 0) return !starts_comment(line_.substr(at_));
    at_ += size;
  }
  return false;
}

bool Scanner::has_value() {
  do {
    if (!line_has_value()) continue;
    if (in_title_ && is_letter(first_code_point(line_.substr(at_)).value)) {
      ++title_lines_;
      continue;
    }
    in_title_ = false;
    return true;
  } while (next_line());
  return false;
}

bool Scanner::at_value_end(std::size_t at) const {
  if (at == line_.size() || line_[at] == ' ') return true;
  return separator_size(line_.substr(at)) > 0 || starts_comment(line_.substr(at));
}

std::string_view Scanner::next_word() const {
  std::size_t end = at_;
  while (!at_value_end(end)) ++end;
  return line_.substr(at_, end - at_);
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
    at_ += first_code_point(line_.substr(at_)).bytes;
  }
  at_ = start;
  return count;
}

bool Scanner::take_number(std::uint64_t least, std::uint64_t greatest, std::uint64_t& number) {
  if (!line_has_value()) return false;
  const auto [end, error] = std::from_chars(&line_[at_], line_.data() + line_.size(), number);
  const auto after = static_cast<std::size_t>(end - line_.data());
  if (error != std::errc{} || !at_value_end(after)) return false;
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
                     count_code_points(line_.substr(0, at_)) + 1);
}

std::string Scanner::describe_next() const {
  if (exhausted_) return "the end of the input";
  const std::string_view word = next_word();
  if (word.empty()) return "the end of the line";
  const bool wide = word.find('\0') != std::string_view::npos;
  return quote(word) + (wide ? " (UTF-16 text needs a byte-order mark)" : "");
}

void Scanner::fail(std::string_view expected) const { fail(expected, describe_next()); }

void Scanner::fail(std::string_view expected, std::string_view found) const {
  throw InputError(fmt::format("{}: expected {}, found {}", place(), expected, found));
}

bool Scanner::may_wait() { return !line_has_value() && buffer_.view().size() <= line_bytes_ + 1; }

bool Scanner::between_lines() {
  if (!line_has_value()) {
    buffer_.consume(line_bytes_);
  } else if (at_ == 0) {
    --line_number_;
  } else {
    return false;
  }
  line_ = {};
  line_bytes_ = at_ = 0;
  return true;
}

}  // namespace puzzlebench
