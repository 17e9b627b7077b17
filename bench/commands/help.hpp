#pragma once

#include <optional>
#include <string>

#include "puzzlebench/bench/commands/command.hpp"

// What the program says about itself. The flags and their descriptions are read from CLI11.

namespace puzzlebench {

[[nodiscard]] std::string usage_of(const Parser& parser);
[[nodiscard]] std::string command_help(const Parser& parser);
[[nodiscard]] std::string program_help();
[[nodiscard]] std::string bash_completion(const Invocation& invocation);

/// Returns what a flag such as --version prints, or nothing if the word is no such flag.
[[nodiscard]] std::optional<std::string> about_program(const std::string& word,
                                                       const Invocation& invocation);

}  // namespace puzzlebench
