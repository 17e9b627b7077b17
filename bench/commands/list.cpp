#include <fmt/format.h>

#include "puzzlebench/bench/commands/flags.hpp"
#include "puzzlebench/bench/puzzle/datasets.hpp"
#include "puzzlebench/bench/terminal/figures.hpp"
#include "puzzlebench/bench/terminal/output.hpp"
#include "puzzlebench/bench/terminal/table.hpp"

namespace puzzlebench {
namespace {

struct ListOptions {
  const AnyPuzzle* puzzle = nullptr;
  bool mistakes = false;
};

Table list_families(const AnyPuzzle& puzzle) {
  Table table{.title = "families", .text_columns = 2};
  for (const FamilyInfo& family : puzzle.families()) {
    table.rows.push_back({std::string(family.name), std::string(family.summary)});
    std::string flags = " ";
    for (const auto& [name, value] : split_arguments(family.defaults)) {
      flags += fmt::format(" --{} {}", name, value);
    }
    table.rows.push_back({"", flags});
  }
  return table;
}

Table list_datasets(const AnyPuzzle& puzzle) {
  Table table{.title = "data sets", .text_columns = 4};
  for (const Recipe& recipe : recipes_of(puzzle)) {
    table.rows.push_back({recipe.name, recipe.grade, grouped(recipe.count), recipe.about});
  }
  return table;
}

std::vector<Table> lists_of(const AnyPuzzle& puzzle, bool mutants) {
  if (mutants) return {summary_table("mutants", puzzle.mistakes())};
  return {summary_table("variants", puzzle.variants()), list_families(puzzle),
          list_datasets(puzzle)};
}

Status run(const ListOptions& options, const Invocation& invocation) {
  std::string text;
  for (const AnyPuzzle* puzzle : invocation.puzzles) {
    if (options.puzzle != nullptr && options.puzzle != puzzle) continue;
    for (Table& table : lists_of(*puzzle, options.mistakes)) {
      table.title =
          fmt::format("{} {}{}", puzzle->name(), table.title, table.rows.empty() ? ": none" : "");
      text += (text.empty() ? "" : "\n") + to_text(table);
    }
  }
  print(text);
  return Status::done;
}

Action define_list(CLI::App& app, const Invocation& invocation) {
  const auto to = std::make_shared<ListOptions>();
  add_puzzle(app, invocation, to->puzzle);
  app.add_flag("--mistakes", to->mistakes,
               "list the mutants instead: solvers with one deliberate mistake each");
  return [to, &invocation] { return run(*to, invocation); };
}

}  // namespace

const Subcommand kList{"list", "List variants, families and data sets", "list maze", define_list};

}  // namespace puzzlebench
