#include <fmt/format.h>
#include <fmt/ranges.h>

#include "puzzlebench/bench/commands/flags.hpp"
#include "puzzlebench/bench/commands/help.hpp"
#include "puzzlebench/bench/puzzle/datasets.hpp"
#include "puzzlebench/bench/terminal/lists.hpp"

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

/// The values to offer for a flag, which go by its label. flags.hpp describes the labels.
Words completions_of(const CLI::Option& flag, const Puzzles& puzzles) {
  const std::string label = flag.get_type_name();
  Words parts = split_at(label.substr(0, label.find(',')), "|");
  if (parts.empty() || parts[0] == CLI::detail::to_lower(parts[0])) return parts;
  if (parts[0] == "NAME") return names_in(recipes_of(puzzles));
  Words names;
  for (const AnyPuzzle* puzzle : puzzles) {
    if (parts[0] == "PUZZLE") names.emplace_back(puzzle->name());
    if (parts[0] == "V") names = names + names_in(puzzle->variants());
    if (parts[0] == "F") names = names + names_in(puzzle->families());
  }
  return names;
}

/// One branch of the script's `case`, or nothing if there are no choices.
std::string case_branch(const Subcommand& command, const std::string& pattern, Words choices) {
  // A user's variant may have any name, and compgen would expand one that needs quoting.
  std::erase_if(choices, [](const std::string& word) { return join_words({&word, 1}) != word; });
  if (choices.empty()) return {};
  return fmt::format("    '{} '{}) choices='{}' ;;\n", command.name, pattern,
                     fmt::join(choices, " "));
}

}  // namespace

std::string bash_completion(const Invocation& invocation) {
  std::string branches;
  for (const Subcommand& command : all_commands()) {
    const Parser parser(command, invocation);
    Words flags;
    std::string for_values;
    for (const CLI::Option* flag : parser.app.get_options()) {
      if (!flag->get_positional()) flags.push_back(flag->get_name());
      const std::string previous(flag->get_positional() ? command.name : flags.back());
      for_values +=
          case_branch(command, "'" + previous + " '*", completions_of(*flag, invocation.puzzles));
    }
    branches += case_branch(command, "*' -'*", flags) + for_values;
  }
  return fmt::format(kCompletionScript, branches, fmt::join(names_in(all_commands()), " "));
}

}  // namespace puzzlebench
