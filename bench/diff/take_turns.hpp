#pragma once

#include "puzzlebench/bench/puzzle/any_puzzle.hpp"

namespace puzzlebench {

/// The word that starts a build as one side of a pair. It is for `diff`, and is not in the help.
inline constexpr std::string_view kTakeTurns = "--take-turns";

/// Times the slices that `diff` sends, until it hangs up. See messages.hpp.
void take_turns(const Puzzles& puzzles);

}  // namespace puzzlebench
