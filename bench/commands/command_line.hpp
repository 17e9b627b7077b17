#pragma once

#include "puzzlebench/bench/puzzle/any_puzzle.hpp"
#include "puzzlebench/bench/terminal/status.hpp"
#include "puzzlebench/bench/terminal/words.hpp"

namespace puzzlebench {

/// Runs a command line, whose first word is the program's name. Bad usage is an Error.
[[nodiscard]] Status run_command_line(const Words& words, const Puzzles& puzzles);

}  // namespace puzzlebench
