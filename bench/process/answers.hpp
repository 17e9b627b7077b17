#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace puzzlebench {

/// What a program printed, read as the judge's answers.
struct PrintedAnswers {
  std::vector<int> answers;  ///< As many as could be read. One too large for an int is clamped.
  std::string problem{};     ///< "LINE:COLUMN: expected ..., found ...", or empty.
};

/// Reads `count` answers, each after its "#CASE" if they are `numbered`. Any white space will do
/// between those.
[[nodiscard]] PrintedAnswers read_answers(std::string_view output, std::size_t count,
                                          bool numbered);

/// The answers in an output that read_answers() refuses, such as one with debug lines.
struct SalvagedAnswers {
  std::vector<int> answers{};  ///< All of them, or none.
  bool is_guess = false;       ///< Other numbers in the output might be the answers instead.
};

[[nodiscard]] SalvagedAnswers salvage_answers(const std::string& output, std::size_t count);

/// The first line of an output that is not laid out as in `exact`, or nothing. Every judge
/// overlooks spaces at the end of a line, and a missing final newline.
[[nodiscard]] std::string layout_fault(std::string_view output, std::string_view exact);

}  // namespace puzzlebench
