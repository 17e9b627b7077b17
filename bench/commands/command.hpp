#pragma once

#include <CLI/CLI.hpp>
#include <functional>
#include <string_view>

#include "puzzlebench/bench/puzzle/any_puzzle.hpp"
#include "puzzlebench/bench/terminal/status.hpp"
#include "puzzlebench/bench/terminal/words.hpp"

namespace puzzlebench {

struct Invocation {
  Puzzles puzzles;
  Words words;           ///< The command line, from the program's name on.
  Words after_dashes{};  ///< What follows "--", untouched, if the command takes a program.
};

/// Runs a command, once its flags have been read.
using Action = std::function<Status()>;

struct Subcommand {
  std::string_view name;
  std::string_view summary;
  std::string_view example;  ///< Without the program's name.

  /// Adds the command's flags. The invocation outlives the action.
  Action (*define)(CLI::App& app, const Invocation& invocation);

  bool takes_program = false;
};

extern const Subcommand kSolve, kGenerate, kMine, kSuite, kInspect, kDatasets, kJudge, kBench,
    kCompare, kReport, kDiff, kList;

}  // namespace puzzlebench
