#include "puzzlebench/core/text/writer.hpp"

#include <algorithm>

// A small board takes only ten times as long to solve as its line takes to format in the plain way.
// So each case label is made from the one before it, and short answers are written without a
// branch.

namespace puzzlebench {
namespace {

/// Room for any number, and for the characters on both sides of it.
constexpr std::size_t kFieldBytes = 24;

/// "#CASE " for one case after another.
class CaseLabels {
 public:
  explicit CaseLabels(std::uint64_t first) : next_(first) { format(); }

  /// Returns the end of the label. It overwrites a whole field.
  char* write_next(char* to) {
    std::ranges::copy(text_, to);
    to[size_ - 2] = static_cast<char>('0' + next_ % 10);
    to += size_;
    if (++next_ % 10 == 0) format();
    return to;
  }

 private:
  void format() {
    char* const end = std::to_chars(text_.begin() + 1, text_.end() - 1, next_).ptr;
    *end = ' ';
    size_ = end + 1 - text_.begin();
  }

  std::uint64_t next_;
  std::array<char, kFieldBytes> text_{'#'};
  std::ptrdiff_t size_ = 0;
};

char* write_answer(std::optional<int> answer, char* to) {
  if (!answer) return std::ranges::copy(std::string_view("unproven"), to).out;
  if (*answer < 0 || *answer > 99) return std::to_chars(to, to + kFieldBytes, *answer).ptr;
  *to = static_cast<char>('0' + *answer / 10);
  to += *answer > 9 ? 1 : 0;
  *to = static_cast<char>('0' + *answer % 10);
  return to + 1;
}

}  // namespace

void append_answers(bool numbered, std::uint64_t first, std::span<const std::optional<int>> answers,
                    std::string& out) {
  // Each append costs as much as a line's digits do, so it takes many lines.
  constexpr std::size_t kLinesAtOnce = 64;
  std::array<char, kLinesAtOnce * 2 * kFieldBytes> lines;
  CaseLabels labels(first);
  while (!answers.empty()) {
    const std::size_t count = std::min(kLinesAtOnce, answers.size());
    char* end = lines.data();
    for (const std::optional<int> answer : answers.first(count)) {
      if (numbered) end = labels.write_next(end);
      end = write_answer(answer, end);
      *end++ = '\n';
    }
    out.append(lines.data(), end - lines.data());
    answers = answers.subspan(count);
  }
}

}  // namespace puzzlebench
