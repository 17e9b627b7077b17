#include "puzzlebench/bench/cli/parser.hpp"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <ranges>

#include "puzzlebench/bench/cli/command.hpp"
#include "puzzlebench/bench/cli/help.hpp"
#include "puzzlebench/bench/terminal/output.hpp"
#include "puzzlebench/core/text/unicode.hpp"

namespace puzzlebench {
namespace {

void add_flag(CLI::App& app, const Flag& flag) {
  const auto take = [&flag](const CLI::results_t& values) {
    try {
      for (const std::string& value : values) flag.value.take(value);
    } catch (const Error& error) {
      throw Error(flag.name.substr(flag.name.find(',') + 1) + ": " + error.what());
    }
    return true;
  };
  CLI::Option* const option = app.add_option(flag.name, take)->required(flag.required);
  using enum Value::Count;
  if (flag.value.count == none) option->expected(0);
  if (flag.value.count == commas) option->delimiter(',');
  if (flag.value.count == many || flag.value.count == commas) {
    option->expected(1, CLI::detail::expected_max_vector_size)
        ->allow_extra_args(flag.positional() || flag.value.label.ends_with("..."));
  }
}

/// Fills the command's options. Returns false if the words ask for help.
bool parse(const Command& command, Words words) {
  if (command.after_dashes != nullptr) {
    const auto dashes = std::ranges::find(words, "--");
    if (dashes != words.end()) command.after_dashes->assign(dashes + 1, words.end());
    words.erase(dashes, words.end());
  }
  CLI::App app;
  for (const Flag& flag : command.flags) add_flag(app, flag);
  app.allow_extras();
  const auto misuse = [&](const std::string& what) {
    return Error(fmt::format("{}\nusage: {}\nTry 'puzzlebench {} --help'.", what, usage(command),
                             command.name));
  };
  try {
    std::ranges::reverse(words);
    app.parse(words);
  } catch (const CLI::CallForHelp&) {
    return false;
  } catch (const CLI::ParseError& error) {
    throw misuse(printable(error.what()));
  }
  for (const std::string& word : app.remaining()) {
    if (word == "--") continue;
    const bool may_be_program = command.after_dashes != nullptr && !word.starts_with('-');
    throw misuse(quote(word) + " was not expected" +
                 (may_be_program ? "; put -- before the program to judge" : ""));
  }
  return true;
}

/// What the program prints for a flag that stands in place of a command.
std::optional<std::string> about_program(const std::string& word,
                                         const std::vector<Command>& commands) {
  if (word == "--help" || word == "-h" || word == "help") return program_help(commands);
  if (word == "--version") return version_text();
  if (word == "--man") return manual_page(commands);
  if (word == "--completion") return bash_completion(commands);
  return std::nullopt;
}

}  // namespace

Status run_command_line(const Words& words, const Catalog& catalog) {
  const std::vector<Command> commands = define_commands(catalog);
  if (words.size() < 2) throw Error("a command is needed\n\n" + program_help(commands));
  if (words[1] == "help" && words.size() > 2) {
    print(command_help(find_named(commands, words[2], "command")));
  } else if (const std::optional<std::string> text = about_program(words[1], commands)) {
    print(*text);
  } else {
    const Command& command = find_named(commands, words[1], "command");
    if (parse(command, {words.begin() + 2, words.end()})) return command.run({catalog, words});
    print(command_help(command));
  }
  return Status::done;
}

}  // namespace puzzlebench
