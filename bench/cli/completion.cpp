#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "puzzlebench/bench/cli/help.hpp"
#include "puzzlebench/generators/datasets/recipes.hpp"

namespace puzzlebench {
namespace {

// Where nothing matches, `-o default` falls back on file names.
constexpr std::string_view kScript =
    R"(# Completion for puzzlebench, made by `puzzlebench --completion`.
_puzzlebench() {{
  local word=${{COMP_WORDS[COMP_CWORD]}} choices=
  case "${{COMP_WORDS[1]}} ${{COMP_WORDS[COMP_CWORD - 1]}} $word" in
{}  esac
  if ((COMP_CWORD == 1)); then choices='{} --help --version'; fi
  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}}
complete -o default -F _puzzlebench puzzlebench
)";

Words choices_for(const Flag& flag) {
  Words choices = flag.value.choices;
  if (flag.value.label == "NAME" || flag.value.label.starts_with("NAME|FILE")) {
    for (const Recipe& recipe : built_in_recipes()) choices.push_back(recipe.name);
  }
  return choices;
}

std::string cases_for(const Command& command) {
  std::string cases;
  const auto add = [&](const std::string& pattern, const Words& choices) {
    cases += fmt::format("    '{} '{}) choices='{}' ;;\n", command.name, pattern,
                         fmt::join(choices, " "));
  };
  Words names{"--help"};
  for (const Flag& flag : command.flags) {
    if (!flag.positional()) names.push_back(flag.name.substr(flag.name.find(',') + 1));
  }
  add("*' -'*", names);
  for (const Flag& flag : command.flags) {
    const Words choices = choices_for(flag);
    if (!choices.empty())
      add(fmt::format("'{} '*", flag.positional() ? command.name : flag.name), choices);
  }
  return cases;
}

}  // namespace

std::string bash_completion(const std::vector<Command>& commands) {
  std::string cases;
  Words names;
  for (const Command& command : commands) {
    cases += cases_for(command);
    names.push_back(command.name);
  }
  return fmt::format(kScript, cases, fmt::join(names, " "));
}

}  // namespace puzzlebench
