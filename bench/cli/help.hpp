#pragma once

#include <string>
#include <vector>

#include "puzzlebench/bench/cli/command.hpp"

// The ways in which the program describes itself.

namespace puzzlebench {

[[nodiscard]] std::string usage(const Command& command);
[[nodiscard]] std::string command_help(const Command& command);
[[nodiscard]] std::string program_help(const std::vector<Command>& commands);
[[nodiscard]] std::string version_text();

/// In roff, for man(1).
[[nodiscard]] std::string manual_page(const std::vector<Command>& commands);

[[nodiscard]] std::string bash_completion(const std::vector<Command>& commands);

}  // namespace puzzlebench
