#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>

#include "puzzlebench/bench/commands/flags.hpp"
#include "puzzlebench/bench/commands/help.hpp"
#include "puzzlebench/bench/puzzle/datasets.hpp"

namespace puzzlebench {
namespace {

// Where nothing matches, `-o default` falls back on file names.
constexpr std::string_view kCompletionScript =
    R"(# Completion for puzzlebench, made by `puzzlebench --completion`.
_puzzlebench() {{
  local word=${{COMP_WORDS[COMP_CWORD]}} choices=
  case "${{COMP_WORDS[1]}} ${{COMP_WORDS[COMP_CWORD - 1]}} $word" in
{}  esac
  if ((COMP_CWORD == 1)); then choices='{} --help --version'; fi
  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word" | sort -u)
}}
complete -o default -F _puzzlebench puzzlebench
)";

/// The words that a label stands for. See flags.hpp.
Words completions_of(const std::string& label, const Puzzles& puzzles) {
  std::map<std::string, Words> named{{"NAME", names_in(recipes_of(puzzles))}};
  for (const AnyPuzzle* puzzle : puzzles) {
    named["PUZZLE"].emplace_back(puzzle->name());
    for (const VariantInfo& variant : puzzle->variants()) named["V"].emplace_back(variant.name);
    for (const FamilyInfo& family : puzzle->families()) named["F"].emplace_back(family.name);
  }
  const Words parts = CLI::detail::split(label.substr(0, label.find(',')), '|');
  const bool literal = parts.front() == CLI::detail::to_lower(parts.front());
  return literal ? parts : named[parts.front()];
}

std::string completion_cases(const Subcommand& command, const Invocation& invocation) {
  const Parser parser(command, invocation);
  std::string cases;
  const auto add = [&](const std::string& pattern, const Words& choices) {
    // A user's variant may have any name, and compgen would expand it.
    Words plain = choices;
    std::erase_if(plain, [](const std::string& word) { return join_words({&word, 1}) != word; });
    if (plain.empty()) return;
    cases +=
        fmt::format("    '{} '{}) choices='{}' ;;\n", command.name, pattern, fmt::join(plain, " "));
  };
  Words names;
  for (const CLI::Option* flag : parser.app->get_options()) {
    if (!flag->get_positional()) names.push_back(flag->get_name());
  }
  add("*' -'*", names);
  for (const CLI::Option* flag : parser.app->get_options()) {
    if (flag->get_expected_max() == 0) continue;
    const std::string before =
        flag->get_positional() ? std::string(command.name) : flag->get_name();
    add("'" + before + " '*", completions_of(flag->get_type_name(), invocation.puzzles));
  }
  return cases;
}

}  // namespace

std::string bash_completion(std::span<const Subcommand> commands, const Invocation& invocation) {
  std::string cases;
  for (const Subcommand& command : commands) cases += completion_cases(command, invocation);
  return fmt::format(kCompletionScript, cases, fmt::join(names_in(commands), " "));
}

}  // namespace puzzlebench
