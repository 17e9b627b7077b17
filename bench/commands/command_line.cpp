#include "puzzlebench/bench/commands/command_line.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "puzzlebench/bench/commands/benchmark_flags.hpp"
#include "puzzlebench/bench/commands/help.hpp"
#include "puzzlebench/bench/diff/take_turns.hpp"
#include "puzzlebench/bench/terminal/output.hpp"
#include "puzzlebench/core/text/unicode.hpp"

namespace puzzlebench {
namespace {

/// What the program prints for a word that stands in place of a command.
std::optional<std::string> about_program(const std::string& word,
                                         std::span<const Subcommand> commands,
                                         const Invocation& invocation) {
  if (word == "--help" || word == "-h" || word == "help") return program_help(commands);
  if (word == "--version") return version_text();
  if (word == "--man") return manual_page(commands, invocation);
  if (word == "--completion") return bash_completion(commands, invocation);
  return std::nullopt;
}

/// The words as CLI11 wants them: last first. It would take [NAME] for a list, and not a file.
Words for_parser(Words words) {
  for (std::string& word : words) {
    if (word.starts_with('[') && word.ends_with(']')) word.insert(0, "./");
  }
  std::ranges::reverse(words);
  return words;
}

Status run_command(const Subcommand& command, Words arguments, Invocation& invocation) {
  if (const auto dashes = std::ranges::find(arguments, "--");
      command.takes_program && dashes != arguments.end()) {
    invocation.after_dashes.assign(dashes + 1, arguments.end());
    arguments.erase(dashes, arguments.end());
  }
  const Parser parser(command, invocation);
  const auto misuse = [&](const std::string& what) {
    return Error(fmt::format("{}\nusage: {}\nTry 'puzzlebench {} --help'.", what, parser.usage(),
                             command.name));
  };
  // An unknown flag leaves its value to be taken for something else, so it is blamed first.
  const auto refuse_leftovers = [&] {
    for (const std::string& word : parser.app->remaining()) {
      if (word == "--") continue;
      if (command.name == "compare" && word.starts_with("--threads"))
        throw misuse("compare runs each solver on one core; for more, use bench --threads");
      const bool may_be_program = command.takes_program && !word.starts_with('-');
      throw misuse(quote(word) + " was not expected" +
                   (may_be_program ? "; put -- before a command to judge" : ""));
    }
  };
  try {
    parser.app->allow_extras()->parse(for_parser(std::move(arguments)));
  } catch (const CLI::CallForHelp&) {
    print(parser.help());
    return Status::done;
  } catch (const CLI::ParseError& error) {
    refuse_leftovers();
    throw misuse(printable(error.what()));
  } catch (const Error&) {
    refuse_leftovers();
    throw;
  }
  refuse_leftovers();
  return parser.action();
}

}  // namespace

Status run_command_line(const Words& words, const Puzzles& puzzles) {
  const std::array commands{kSolve, kGenerate, kMine,    kSuite,  kInspect, kDatasets,
                            kJudge, kBench,    kCompare, kReport, kDiff,    kList};
  Invocation invocation{puzzles, words};
  if (words.size() < 2) throw Error("a command is needed\n\n" + program_help(commands));
  refuse_benchmark_flags(words);
  if (words[1] == kTakeTurns) {
    take_turns(puzzles);
    return Status::done;
  }
  if ((words[1] == "help" || words[1] == "--help") && words.size() == 3) {
    return run_command(find_named(commands, words[2], "command"), {"--help"}, invocation);
  }
  if (const std::optional<std::string> text = about_program(words[1], commands, invocation)) {
    if (words.size() > 2) throw Error(quote(words[2]) + " was not expected after " + words[1]);
    print(*text);
    return Status::done;
  }
  return run_command(find_named(commands, words[1], "command"), {words.begin() + 2, words.end()},
                     invocation);
}

}  // namespace puzzlebench
