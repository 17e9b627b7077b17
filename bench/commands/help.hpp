#pragma once

#include <memory>
#include <span>
#include <string>

#include "puzzlebench/bench/commands/command.hpp"

// What the program says about itself. All that concerns flags is read from CLI11.

namespace puzzlebench {

/// A command with its flags defined.
struct Parser {
  Parser(const Subcommand& definition, const Invocation& invocation);

  [[nodiscard]] std::string usage() const;
  [[nodiscard]] std::string help() const;

  const Subcommand& command;
  std::unique_ptr<CLI::App> app;
  Action action;
};

[[nodiscard]] std::string program_help(std::span<const Subcommand> commands);
[[nodiscard]] std::string version_text();
[[nodiscard]] std::string manual_page(std::span<const Subcommand> commands,
                                      const Invocation& invocation);
[[nodiscard]] std::string bash_completion(std::span<const Subcommand> commands,
                                          const Invocation& invocation);

}  // namespace puzzlebench
