#pragma once

#include <optional>
#include <string>
#include <vector>

#include "puzzlebench/bench/judge/examiner.hpp"

namespace puzzlebench {

/// An input that a program fails on, and all that is said about it.
struct Counterexample {
  Ruling ruling;
  std::string origin;
  std::string input;
  std::string expected;
  std::string drawing;   ///< Of the input.
  std::string solution;  ///< Ours, drawn. Empty if there is none.
  std::size_t numbers = 0;
  std::size_t numbers_before = 0;
  bool repeats = true;
  bool minimal = true;
  bool leaks_state = false;
  std::vector<Named<std::string_view>> hints;  ///< Known mistakes, with their summaries.
  std::size_t compared = 0;
  std::string replay;
};

/// The result of `judge`.
struct Judgement {
  std::optional<std::uint64_t> seed;
  Limits limits;
  Tally tally;
  std::optional<Counterexample> counterexample;
};

[[nodiscard]] std::string to_text(const Judgement& judgement);
[[nodiscard]] std::string to_jsonl(const Judgement& judgement);

}  // namespace puzzlebench
