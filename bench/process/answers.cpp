#include "puzzlebench/bench/process/answers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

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

}  // namespace

PrintedAnswers read_answers(std::string_view output, std::size_t count, bool numbered) {
  using Int = std::numeric_limits<int>;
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
    answers.push_back(static_cast<int>(std::clamp<std::int64_t>(*answer, Int::min(), Int::max())));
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
