#pragma once

#include "puzzlebench/bench/puzzle/any_puzzle.hpp"
#include "puzzlebench/bench/terminal/status.hpp"
#include "puzzlebench/bench/terminal/words.hpp"

namespace puzzlebench {

/// Runs the command that the words name, from the program's name on. Bad usage is an Error.
[[nodiscard]] Status run_command_line(const Words& words, const Puzzles& puzzles);

}  // namespace puzzlebench
