#pragma once

#include <optional>
#include <span>
#include <string>

#include "puzzlebench/bench/runs/run.hpp"

// Who is right, when solvers give different answers to one instance.

namespace puzzlebench {

/// One solver's answer. A variant may give several, under different schedules or in two builds.
struct GivenAnswer {
  std::string solver;
  int answer = 0;
  bool by_referee = false;  ///< The solver is one of the variants that the puzzle trusts.
};

/// Whether two referees gave one answer, and none gave another. No more need then be asked.
[[nodiscard]] bool referees_are_unanimous(std::span<const GivenAnswer> given);

/// The answer that more referees gave than any other, if they are at least two. Failing that, the
/// only answer that a referee and some other solver both gave. Other solvers cannot outvote a
/// referee, since many programs share the same mistakes.
[[nodiscard]] std::optional<int> settled_answer(std::span<const GivenAnswer> given);

/// The verdict on one of the answers: nothing if it is the settled one. `instance` is its number
/// from 1, and `text` the instance itself.
[[nodiscard]] std::optional<Failure> verdict_on(int answer, std::span<const GivenAnswer> given,
                                                std::size_t instance, const std::string& text);

}  // namespace puzzlebench
