#include "puzzlebench/bench/puzzle/datasets.hpp"

#include <fmt/format.h>

#include <filesystem>
#include <optional>

#include "puzzlebench/bench/commands/flags.hpp"
#include "puzzlebench/bench/commands/manifest.hpp"
#include "puzzlebench/bench/terminal/output.hpp"
#include "puzzlebench/bench/terminal/terminal.hpp"
#include "puzzlebench/generators/datasets/checksum.hpp"

namespace puzzlebench {
namespace {

struct DatasetsOptions {
  Words names;
  std::string recipes;
  bool answers = false;
  double time_limit = 0;
  int threads = kAllCores;
  std::string output;

  [[nodiscard]] Words inputs() const { return recipes.empty() ? Words{} : Words{recipes}; }
};

std::vector<Recipe> chosen_recipes(const DatasetsOptions& options, const Puzzles& puzzles) {
  const auto check = [&](const Recipe& recipe) {
    const auto maker = find_puzzle(puzzles, recipe.puzzle).generator(recipe.request, kUnlimited);
    for (const std::string& warning : maker->warnings()) warn(recipe.name + ": " + warning);
  };
  std::vector<Recipe> known =
      options.recipes.empty() ? recipes_of(puzzles) : read_recipes(options.recipes, check);
  if (options.names.empty()) return known;
  std::vector<Recipe> chosen;
  for (const std::string& name : options.names) {
    chosen.push_back(find_named(known, name, "data set"));
  }
  return chosen;
}

/// Makes one data set, prints whether it was verified, and returns its checksum. If the recipe has
/// another checksum, it keeps no file and returns nothing.
std::optional<std::string> make_and_verify(const AnyPuzzle& puzzle, const Recipe& recipe,
                                           const DatasetsOptions& options, const Workers& workers) {
  const std::string path = std::filesystem::path(options.output) / (recipe.name + ".txt");
  std::optional<Output> output;
  if (!options.output.empty()) output.emplace(path, options.inputs());
  Checksum checksum;
  try {
    Progress progress;
    stream_dataset(puzzle, recipe, workers, Seconds(options.time_limit),
                   [&](std::string_view text, std::uint64_t done) {
                     checksum.add(text);
                     if (output) output->write(text);
                     progress.show_count(recipe.name, done, recipe.count);
                   });
  } catch (const Error& error) {
    throw Error(recipe.name + ": " + error.what());
  }

  std::string found = checksum.hex();
  if (!recipe.sha256.empty() && found != recipe.sha256) {
    print(
        fmt::format("MISMATCH    {}: expected {}, found {}\n", recipe.name, recipe.sha256, found));
    return std::nullopt;
  }
  if (output) output->commit();
  const std::string name = output ? printable(path) : recipe.name;
  print(recipe.sha256.empty()
            ? fmt::format("unverified  {}: to pin it, add \"sha256\": \"{}\"\n", name, found)
            : fmt::format("verified    {}\n", name));
  return found;
}

Status run(const DatasetsOptions& options, const Puzzles& puzzles) {
  const std::vector<Recipe> recipes = chosen_recipes(options, puzzles);
  if (!options.output.empty()) make_folder(options.output);
  if (options.answers) check_manifest(options.output);

  const Workers workers = workers_for(options.threads);
  bool verified = true;
  for (const Recipe& recipe : recipes) {
    const AnyPuzzle& puzzle = find_puzzle(puzzles, recipe.puzzle);
    const std::optional<std::string> checksum = make_and_verify(puzzle, recipe, options, workers);
    if (checksum && options.answers)
      add_to_manifest(options.output, puzzle, recipe, *checksum, options.inputs(), workers);
    verified &= checksum.has_value();
  }
  return failed_if(!verified);
}

Action define_datasets(CLI::App& app, const Invocation& invocation) {
  const auto to = std::make_shared<DatasetsOptions>();
  add_words(app, "NAME", "NAME", to->names, "the data sets to make (default: all)");
  add_text(app, "--recipes", "FILE", to->recipes,
           "read the recipes from this file instead of using the built-in ones");
  add_generation_limit(app, to->time_limit);
  add_threads(app, to->threads);
  CLI::Option* const output =
      add_text(app, "-o,--output", "DIR", to->output,
               "write each as DIR/NAME.txt; without this, only verify the checksums");
  app.add_flag("--answers", to->answers, "also write DIR/NAME.ans, manifest.json and SHA256SUMS")
      ->needs(output);
  return [to, &invocation] { return run(*to, invocation.puzzles); };
}

}  // namespace

const Subcommand kDatasets{"datasets", "Make named data sets and verify their checksums",
                           "datasets --recipes my-recipes.json -o data", define_datasets};

}  // namespace puzzlebench
