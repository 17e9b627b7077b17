#pragma once

#include <functional>
#include <string>
#include <vector>

#include "puzzlebench/bench/commands/commands.hpp"

// The command line as plain data. The parser, the help, the manual page and the shell's completion
// are all made from it.

namespace puzzlebench {

/// How to take a flag's value into the options.
struct Value {
  enum class Count {
    none,  ///< A switch.
    one,
    many,    ///< The flag may be repeated.
    commas,  ///< It may be repeated, and each value may be a list.
  };

  std::string label;  ///< As in "N". "FILE" and "DIR" complete to paths.
  Count count = Count::one;
  std::function<void(const std::string&)> take;  ///< Throws Error: "expected ..., found ...".
  std::string preset{};                          ///< The default, for the help.
  Words choices{};                               ///< For completion.
};

struct Flag {
  std::string name;  ///< "--threads", "-o,--output", or without a dash for a positional.
  Value value;
  std::string help;
  bool required = false;

  [[nodiscard]] bool positional() const { return !name.starts_with('-'); }
  [[nodiscard]] std::string full_help() const {
    return value.preset.empty() ? help : help + " (default: " + value.preset + ")";
  }
};

struct Command {
  std::string name;
  std::string summary;
  std::string example;  ///< Without the program's name.
  std::vector<Flag> flags;
  std::function<Status(const Invocation&)> run;
  Words* after_dashes = nullptr;  ///< Takes the words after "--" untouched.
};

[[nodiscard]] std::vector<Command> define_commands(const Catalog& catalog);

}  // namespace puzzlebench
