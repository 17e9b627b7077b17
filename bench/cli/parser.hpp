#pragma once

#include "puzzlebench/bench/commands/commands.hpp"

namespace puzzlebench {

/// Reads a command line and runs the command that it names. Bad usage is an Error.
Status run_command_line(const Words& words, const Catalog& catalog);

}  // namespace puzzlebench
