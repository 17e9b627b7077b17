#include "puzzlebench/bench/process/answers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <limits>
#include <span>

#include "puzzlebench/bench/terminal/lists.hpp"
#include "puzzlebench/core/support/error.hpp"
#include "puzzlebench/core/support/number.hpp"
#include "puzzlebench/core/text/unicode.hpp"

namespace puzzlebench {
namespace {

class WordReader {
 public:
  explicit WordReader(std::string_view text) : text_(text) {}

  /// Empty at the end.
  std::string_view next() {
    constexpr std::string_view kSpace = " \t\r\n\v\f";
    begin_ = std::min(text_.find_first_not_of(kSpace, end_), text_.size());
    end_ = std::min(text_.find_first_of(kSpace, begin_), text_.size());
    return text_.substr(begin_, end_ - begin_);
  }

  [[nodiscard]] std::string refuse(std::string_view expected) const {
    return fmt::format(
        "{}: expected {}, found {}", place_in(text_, begin_), expected,
        begin_ == end_ ? "the end of the output" : quote(text_.substr(begin_, end_ - begin_)));
  }

 private:
  std::string_view text_;
  std::size_t begin_ = 0;
  std::size_t end_ = 0;
};

std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(line.size() + 1, text.size()));
  return line.substr(0, line.find_last_not_of(' ') + 1);
}

int clamped(std::int64_t number) {
  using Int = std::numeric_limits<int>;
  return static_cast<int>(std::clamp<std::int64_t>(number, Int::min(), Int::max()));
}

/// A line that is not blank.
struct OutputLine {
  std::vector<int> numbers{};
  bool has_text = false;  // Anything but whole numbers and white space.
  bool has_hash = false;
};

OutputLine read_line(std::string_view text) {
  constexpr std::string_view kNumeric = "-.0123456789";
  OutputLine line{.has_text = text.find_first_not_of("-0123456789 \t") != std::string_view::npos,
                  .has_hash = text.find('#') != std::string_view::npos};
  for (std::size_t begin = 0; (begin = text.find_first_of(kNumeric, begin)) < text.size();) {
    const std::size_t end = std::min(text.find_first_not_of(kNumeric, begin), text.size());
    if (const auto number = to_number<std::int64_t>(text.substr(begin, end - begin)))
      line.numbers.push_back(clamped(*number));
    begin = end;
  }
  return line;
}

/// From the lines that hold just a case's number and its answer, if those count up from `first`.
std::vector<int> labelled_answers(std::span<const OutputLine> lines, int first, bool with_hash) {
  std::vector<int> answers;
  for (const OutputLine& line : lines) {
    if (line.numbers.size() != 2 || line.has_hash != with_hash) continue;
    if (line.numbers[0] != first + std::ssize(answers)) return {};
    answers.push_back(line.numbers[1]);
  }
  return answers;
}

bool is_lone_number(const OutputLine& line) { return !line.has_text && line.numbers.size() == 1; }

}  // namespace

SalvagedAnswers salvage_answers(const std::string& output, std::size_t count) {
  std::vector<OutputLine> lines;
  std::vector<int> all_numbers;
  std::vector<int> lone_numbers;
  for (const std::string& text : lines_of(output)) {
    if (text.find_first_not_of(" \t") == std::string::npos) continue;
    const OutputLine& line = lines.emplace_back(read_line(text));
    all_numbers = std::move(all_numbers) + line.numbers;
    if (is_lone_number(line)) lone_numbers.push_back(line.numbers[0]);
  }
  if (all_numbers.empty()) return {};
  const std::array<SalvagedAnswers, 6> readings{{
      {labelled_answers(lines, 1, true)},
      {labelled_answers(lines, 0, true)},
      {lone_numbers, !is_lone_number(lines.back()) || (count == 1 && all_numbers.size() > 1)},
      {all_numbers, std::ranges::any_of(lines, &OutputLine::has_text)},
      {labelled_answers(lines, 1, false), true},
      {{all_numbers.back()}, true},
  }};
  for (const SalvagedAnswers& reading : readings) {
    if (reading.answers.size() == count) return reading;
  }
  return {};
}

PrintedAnswers read_answers(std::string_view output, std::size_t count, bool numbered) {
  WordReader words(output);
  std::vector<int> answers;
  for (std::size_t number = 1; number <= count; ++number) {
    if (numbered) {
      const std::string label = fmt::format("#{}", number);
      const std::string_view word = words.next();
      if (word == "#")
        return {answers, words.refuse(quote(label)) + " (no space may follow the #)"};
      if (word != label) return {answers, words.refuse(quote(label))};
    }
    const std::optional<std::int64_t> answer = to_number<std::int64_t>(words.next());
    if (!answer) return {answers, words.refuse("a whole number")};
    answers.push_back(clamped(*answer));
  }
  return {answers, words.next().empty() ? "" : words.refuse("nothing after the last answer")};
}

std::string layout_fault(std::string_view output, std::string_view exact) {
  for (std::size_t number = 1; !output.empty(); ++number) {
    if (exact.empty()) return fmt::format("line {} is a blank one after the last answer", number);
    const std::string_view line = take_line(output);
    const std::string_view wanted = take_line(exact);
    if (line != wanted)
      return fmt::format("line {} is {}, not {}", number, quote(line), quote(wanted));
  }
  return {};
}

}  // namespace puzzlebench
