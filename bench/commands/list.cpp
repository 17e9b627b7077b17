#include <fmt/format.h>

#include "puzzlebench/bench/commands/commands.hpp"
#include "puzzlebench/bench/terminal/figures.hpp"
#include "puzzlebench/bench/terminal/output.hpp"
#include "puzzlebench/bench/terminal/table.hpp"
#include "puzzlebench/generators/datasets/recipes.hpp"

namespace puzzlebench {
namespace {

Table summaries(std::string title, const auto& rows) {
  Table table{.title = std::move(title), .text_columns = 2};
  for (const auto& row : rows)
    table.rows.push_back({std::string(row.name), std::string(row.summary)});
  return table;
}

template <Puzzle P>
Table families() {
  Table table{.title = fmt::format("{} families", P::name), .text_columns = 2};
  for (const Family<P>& family : kit<P>().families) {
    table.rows.push_back({std::string(family.name), std::string(family.summary)});
    std::string flags = " ";
    for (const auto& [name, value] : split_arguments(family.defaults)) {
      flags += fmt::format(" --{} {}", name, value);
    }
    table.rows.push_back({"", flags});
  }
  return table;
}

Table datasets(std::string_view puzzle) {
  Table table{.title = fmt::format("{} data sets", puzzle), .text_columns = 4};
  for (const Recipe& recipe : built_in_recipes()) {
    if (recipe.puzzle != puzzle) continue;
    table.rows.push_back({recipe.name, recipe.grade, grouped(recipe.count), recipe.about});
  }
  return table;
}

}  // namespace

Status run(const ListOptions& options, const Invocation& invocation) {
  std::vector<Table> tables;
  for_each_puzzle([&]<Puzzle P>(P) {
    if (!options.puzzle.empty() && options.puzzle != P::name) return;
    const std::string puzzle(P::name);
    if (options.mistakes)
      return tables.push_back(summaries(puzzle + " mistakes", kit<P>().mistakes));
    tables.push_back(summaries(puzzle + " variants", invocation.catalog.variants<P>()));
    tables.push_back(families<P>());
    tables.push_back(datasets(puzzle));
  });
  std::string text;
  for (const Table& table : tables) text += (text.empty() ? "" : "\n") + to_text(table);
  print(text);
  return Status::done;
}

}  // namespace puzzlebench
