// The part of Scanner that passes over what people paste between instances.

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "puzzlebench/core/support/number.hpp"
#include "puzzlebench/core/text/lines.hpp"
#include "puzzlebench/core/text/scanner.hpp"
#include "puzzlebench/core/text/unicode.hpp"

namespace puzzlebench {
namespace {

/// Cells may be written without separators, so a run of digits counts once for every five.
constexpr std::size_t kDigitsInNumber = 5;

/// Fewer numbers after a label, as in "Example: 1", belong to the title.
constexpr std::size_t kLeastLabelled = 3;

/// A heading above the first instance may have this many numbers: one for each column of the widest
/// board.
constexpr std::size_t kMostInHeading = 16;

/// Looking ahead copies the text in small pieces, up to a limit.
constexpr std::size_t kPiece = 256;
constexpr std::size_t kLongestLookAhead = std::size_t{1} << 20;

/// Counts of what a line holds, which decide whether it is a title.
struct LineCounts {
  std::size_t letters = 0;  ///< Letters count by width, so a Korean syllable is two.
  std::size_t digits = 0;
  std::size_t numbers = 0;
  std::size_t leading_numbers = 0;  ///< The numbers that come before anything else.
  std::size_t leading_bytes = 0;    ///< Their size, with their separators.
  bool is_text = true;              ///< It is UTF-8 without control characters.
};

LineCounts counts_of(std::string_view line) {
  LineCounts counts;
  std::size_t run = 0;
  for (std::size_t at = 0; at < line.size();) {
    const char byte = line[at];
    const CodePoint next = first_code_point(line.substr(at));
    run = is_digit(byte) ? run + 1 : 0;
    if (run > 0) ++counts.digits;
    if (run % kDigitsInNumber == 1) ++counts.numbers;
    if (is_letter(next.value)) counts.letters += display_width(line.substr(at, next.bytes));
    if (!next.valid || (next.value < ' ' && !is_separator(byte))) counts.is_text = false;
    if (counts.leading_bytes == at && (run > 0 || is_separator(byte))) {
      ++counts.leading_bytes;
      counts.leading_numbers = counts.numbers;
    }
    at += next.bytes;
  }
  return counts;
}

/// Whether most of the words of a line are bare numbers.
bool is_mostly_values(std::string_view line) {
  std::ptrdiff_t lead = 0;
  for (;;) {
    line = {std::ranges::find_if_not(line, is_separator), line.end()};
    if (line.empty()) return lead > 0;
    const std::string_view word(line.begin(), std::ranges::find_if(line, is_separator));
    lead += std::ranges::all_of(word, is_digit) ? 1 : -1;
    line.remove_prefix(word.size());
  }
}

/// A row with a typo in it is still mostly numbers, and one with a remark starts with several.
bool is_title(std::string_view line) {
  const LineCounts counts = counts_of(line);
  if (!counts.is_text || is_mostly_values(line)) return false;
  if (counts.digits == 1 && counts.leading_numbers == 0 && counts.letters > 0) return true;  // "L2"
  return counts.numbers == 0 || (counts.letters > counts.numbers && counts.leading_numbers <= 1);
}

/// Finds where the values start in a line such as "Input: 1 3 2" or "a = [[1, 0, 1],".
std::optional<std::size_t> end_of_label(std::string_view line) {
  const auto is_data = [](char byte) { return is_digit(byte) || is_separator(byte); };
  for (std::string_view rest = line; !rest.empty();) {
    const std::string_view label(line.begin(), std::ranges::find_if(rest, is_data));
    rest = line.substr(label.size());
    const std::string_view values(rest.begin(), std::ranges::find_if_not(rest, is_data));
    rest.remove_prefix(values.size());
    if (counts_of(values).numbers < kLeastLabelled) continue;
    const LineCounts counts = counts_of(label);
    const bool marked = label.ends_with(':') || label.ends_with('=');
    const bool named = marked ? counts.letters > 0 : counts.letters > 1 && !is_digit(values[0]);
    if (named && is_title(label)) return label.size();
    break;
  }
  return std::nullopt;
}

}  // namespace

bool Scanner::find_instance(const Grammar& grammar) {
  if (line_has_value()) return true;
  decimal_commas_ = false;
  for (bool after_title = false; next_line();) {
    if (!line_has_value()) continue;
    if (!skip_title(grammar) && !(after_title && skip_answers(grammar))) {
      // Alone, "1,0" is a row of two. But no count is followed by a zero.
      decimal_commas_ = count_decimal_commas(rest_of_line()) > (grammar.numbered ? 0 : 1);
      if (decimal_commas_) blank_zero_fractions(line_, ',');
      at_start_ = false;
      return true;
    }
    after_title = true;
  }
  return false;
}

bool Scanner::skip_part_title(FunctionRef<void(Scanner&)> read_start) {
  bool skipped = false;
  while (!line_has_value() && next_line()) {
    if (!line_has_value()) continue;
    const std::size_t start = at_;
    if (skip_title({read_start})) at_ = line_.size();
    skipped = skipped || at_ != start;
  }
  return skipped;
}

/// Returns whether the line is a title. If it is not, this moves past any label.
bool Scanner::skip_title(const Grammar& grammar) {
  const std::string_view line = rest_of_line();
  if (is_plain(line)) return false;
  const LineCounts counts = counts_of(line);
  const bool heading =
      at_start_ && is_letter(first_code_point(line).value) && counts.numbers <= kMostInHeading;
  const bool title = heading || is_title(line);
  if (const auto label = end_of_label(line);
      label && (!title || instance_starts_at(at_ + *label, grammar))) {
    at_ += *label;
    line_has_value();
    return false;
  }
  if (!title || skip_to_named_value(grammar)) return false;
  ++title_lines_;
  if (counts.numbers > 1 || counts.digits >= kLeastLabelled) {
    likely_cause_ = fmt::format("; line {} was skipped as a title, with its numbers", line_number_);
  }
  return true;
}

/// Moves to the "N=2" of "Case 1: N=2 W=5 H=4", if the puzzle knows that name.
bool Scanner::skip_to_named_value(const Grammar& grammar) {
  const std::size_t sign = line_.find('=', at_);
  if (sign == std::string::npos) return false;
  const std::size_t colon = line_.rfind(':', sign);
  const std::size_t start = colon == std::string::npos || colon < at_ ? at_ : colon + 1;
  Scanner line = for_line(std::string_view(line_).substr(start));
  if (!line.line_has_value() || is_digit(line.line_[line.at_])) return false;
  try {
    grammar.read_instance(line);
  } catch (const InputError&) {
    if (!line.exhausted_ && start + line.at_ <= sign) return false;
  }
  at_ = start;
  return line_has_value();
}

/// Passes over the answers to earlier instances, if nothing else stands under the last title.
bool Scanner::skip_answers(const Grammar& grammar) {
  const auto is_answer = [](Scanner& scanner) {
    const std::string_view word = scanner.next_word();
    return word.size() <= 3 && to_number<int>(word) && scanner.values_on_line(2) == 1;
  };
  // Numbered answers are comments, and a number alone is a count.
  if (grammar.numbered || !is_answer(*this) || instance_starts_at(at_, grammar)) return false;
  Scanner ahead = look_ahead(at_);
  std::uint64_t answers = 0;
  for (; ahead.has_value() && is_answer(ahead); ++answers) ahead.at_ = ahead.line_.size();
  if (answers > grammar.instances_read || !is_title(ahead.line_)) return false;
  title_lines_ += answers;
  for (; answers > 1; --answers) {
    at_ = line_.size();
    has_value();
  }
  return true;
}

/// A scanner for the text from a place on this line onwards. This one stays where it is.
Scanner Scanner::look_ahead(std::size_t from) {
  Scanner ahead = for_line(std::string_view(line_).substr(from));
  ahead.ended_ = false;
  ahead.source_.read = [this, offset = line_bytes_](std::span<char> out) mutable -> std::size_t {
    if (offset > line_bytes_ + kLongestLookAhead) return 0;
    if (offset == buffer_.view().size() && !refill()) return 0;
    const std::size_t size = buffer_.view().copy(out.data(), std::min(out.size(), kPiece), offset);
    offset += size;
    return size;
  };
  return ahead;
}

bool Scanner::instance_starts_at(std::size_t at, const Grammar& grammar) {
  Scanner ahead = look_ahead(at);
  try {
    if (ahead.has_value()) grammar.read_instance(ahead);
    return true;
  } catch (const InputError&) {
    return false;
  }
}

}  // namespace puzzlebench
