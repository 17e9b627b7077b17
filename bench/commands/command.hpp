#pragma once

#include <CLI/CLI.hpp>
#include <array>
#include <functional>
#include <string_view>

#include "puzzlebench/bench/puzzle/any_puzzle.hpp"
#include "puzzlebench/bench/terminal/status.hpp"
#include "puzzlebench/bench/terminal/words.hpp"

namespace puzzlebench {

struct Invocation {
  Puzzles puzzles;
  Words words;           ///< The whole command line, starting with the program's name.
  Words after_dashes{};  ///< The words after "--", if the command takes a program.
};

/// Runs a command, once its flags have been read.
using Action = std::function<Status()>;

struct Subcommand {
  std::string_view name;
  std::string_view summary;
  std::string_view example;  ///< The help puts the program's name before it.

  /// Adds the command's flags. The invocation outlives the action.
  Action (*define)(CLI::App& app, const Invocation& invocation);

  bool takes_program = false;  ///< A user's command may follow "--".
};

extern const Subcommand kSolve, kGenerate, kMine, kSuite, kInspect, kDatasets, kJudge, kBench,
    kCompare, kReport, kDiff, kList;

/// The commands, in the order in which the help lists them.
[[nodiscard]] inline auto all_commands() {
  return std::array{kSolve, kGenerate, kMine,    kSuite,  kInspect, kDatasets,
                    kJudge, kBench,    kCompare, kReport, kDiff,    kList};
}

/// A command with its flags defined.
struct Parser {
  Parser(const Subcommand& definition, const Invocation& invocation)
      : command(definition), action(definition.define(app, invocation)) {}

  Subcommand command;
  CLI::App app;
  Action action;
};

}  // namespace puzzlebench
