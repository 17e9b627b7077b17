#include "puzzlebench/bench/puzzle/datasets.hpp"

#include <algorithm>
#include <filesystem>

#include "puzzlebench/bench/terminal/figures.hpp"
#include "puzzlebench/bench/terminal/folder.hpp"
#include "puzzlebench/bench/terminal/terminal.hpp"
#include "puzzlebench/generators/datasets/datasets.hpp"

namespace puzzlebench {

namespace {

namespace fs = std::filesystem;

/// Notes the files of a folder that are not read. It is silent about those that belong beside
/// tests: answers, and what `suite` and `datasets` write.
void note_files_passed_over(const std::string& folder) {
  const Words expected{".in", ".txt", ".ans", ".out", ".md", ".json"};
  Words others = files_in(folder);
  std::erase_if(others, [&](const std::string& path) {
    return std::ranges::count(expected, extension_of(path)) > 0 || path.ends_with("SHA256SUMS");
  });
  if (others.empty()) return;
  note("only .in and .txt files are read from a folder, so " + printable(others.front()) +
       (others.size() > 1 ? " and " + grouped(others.size() - 1) + " more are" : " is") +
       " passed over");
}

}  // namespace

std::vector<Recipe> recipes_of(const AnyPuzzle& puzzle) {
  constexpr std::uint64_t kCount = 200;  // A user's puzzle may be slow, so its sets are small.
  std::vector<Recipe> recipes;
  for (const Recipe& recipe : built_in_recipes()) {
    if (recipe.puzzle == puzzle.name()) recipes.push_back(recipe);
  }
  if (!recipes.empty()) return recipes;
  for (const FamilyInfo& family : puzzle.families()) {
    recipes.push_back({.name = std::string(puzzle.name()).append("-").append(family.name),
                       .puzzle = std::string(puzzle.name()),
                       .grade = std::string(kStandardGrade),
                       .about = std::string(family.summary),
                       .count = kCount,
                       .request = {.family = std::string(family.name)}});
  }
  return recipes;
}

std::vector<Recipe> recipes_of(const Puzzles& puzzles) {
  std::vector<Recipe> recipes;
  for (const AnyPuzzle* puzzle : puzzles) {
    std::ranges::move(recipes_of(*puzzle), std::back_inserter(recipes));
  }
  return recipes;
}

void stream_dataset(const AnyPuzzle& puzzle, const Recipe& recipe, const Workers& workers,
                    Seconds patience, InstanceMaker::Write write) {
  if (!recipe.mined.empty()) return stream_dataset(recipe, workers, patience, write);
  puzzle.generator(recipe.request, patience)->stream(0, recipe.count, workers, write);
}

std::optional<std::string> dataset_text(const AnyPuzzle& puzzle, const std::string& name,
                                        const Workers& workers) {
  const std::vector<Recipe> recipes = recipes_of(puzzle);
  const auto recipe = std::ranges::find(recipes, name, &Recipe::name);
  if (recipe == recipes.end()) return std::nullopt;
  std::string text;
  stream_dataset(puzzle, *recipe, workers, kUnlimited,
                 [&](std::string_view piece, std::uint64_t /*done*/) { text += piece; });
  require_checksum(*recipe, text);
  return text;
}

void remark_on(const InstanceReader& reader, const std::string& name) {
  if (reader.title_lines() > 0) {
    note(name + ": skipped " + counted(reader.title_lines(), "line") +
         " without instances (titles, fences or answers)");
  }
  if (const std::string doubt = reader.warning(); !doubt.empty()) warn(doubt);
}

std::vector<std::string> dataset_names(const std::vector<std::string>& words) {
  std::vector<std::string> names;
  for (const std::string& word : words) {
    if (std::error_code ignored; find_recipe(word) == nullptr && fs::is_directory(word, ignored)) {
      std::ranges::copy(files_in(word, {".in", ".txt"}), std::back_inserter(names));
      note_files_passed_over(word);
    } else {
      names.push_back(word);
    }
  }
  return names;
}

std::string name_of_input(const std::string& path) {
  return path == "-" ? "stdin" : fs::path(path).stem().string();
}

NamedInstances open_dataset(const AnyPuzzle& puzzle, const std::string& name,
                            const Workers& workers) {
  if (const std::optional<std::string> text = dataset_text(puzzle, name, workers))
    return {name, puzzle.open(text_source(name, *text))->read_all()};
  if (const Recipe* const other = find_recipe(name)) {
    throw Error("the data set " + name + " is for " + other->puzzle + ", not " +
                std::string(puzzle.name()));
  }
  if (std::error_code ignored; name != "-" && !fs::exists(name, ignored)) {
    throw Error("there is no file or data set " + quote(name) +
                "; the data sets are: " + names_of(recipes_of(puzzle)));
  }
  const Source source = open_source(name);
  const std::unique_ptr<InstanceReader> reader = puzzle.open(source);
  const Instances instances = reader->read_all();
  remark_on(*reader, source.name);
  return {name_of_input(name), instances};
}

}  // namespace puzzlebench
