#include "puzzlebench/generators/datasets/datasets.hpp"

#include <fmt/format.h>

#include "puzzlebench/bench/commands/flags.hpp"
#include "puzzlebench/bench/terminal/output.hpp"
#include "puzzlebench/bench/terminal/terminal.hpp"
#include "puzzlebench/core/text/unicode.hpp"

namespace puzzlebench {
namespace {

struct DatasetsOptions {
  Words names;
  std::string recipes;
  double time_limit = 10;
  int threads = kAllCores;
  std::string output;
};

/// Makes one data set and prints its line. A file with the wrong checksum is not kept.
bool make_and_verify(const Recipe& recipe, const DatasetsOptions& options, const Workers& workers) {
  const std::string path = std::filesystem::path(options.output) / (recipe.name + ".txt");
  std::optional<Output> output;
  if (!options.output.empty()) output.emplace(path);
  Checksum checksum;
  try {
    Progress progress;
    stream_dataset(recipe, workers, Seconds(options.time_limit),
                   [&](std::string_view text, std::uint64_t done) {
                     checksum.add(text);
                     if (output) output->write(text);
                     progress.show(recipe.name,
                                   static_cast<double>(done) / static_cast<double>(recipe.count));
                   });
  } catch (const Error& error) {
    throw Error(recipe.name + ": " + error.what());
  }

  const std::string found = checksum.hex();
  if (!recipe.sha256.empty() && found != recipe.sha256) {
    print(
        fmt::format("MISMATCH    {}: expected {}, found {}\n", recipe.name, recipe.sha256, found));
    return false;
  }
  if (output) output->commit();
  const std::string name = output ? printable(path) : recipe.name;
  print(recipe.sha256.empty()
            ? fmt::format("unverified  {}: to pin it, add \"sha256\": \"{}\"\n", name, found)
            : fmt::format("verified    {}\n", name));
  return true;
}

Status run(const DatasetsOptions& options, const Invocation& /*invocation*/) {
  const std::vector<Recipe> known =
      options.recipes.empty()
          ? std::vector<Recipe>(built_in_recipes().begin(), built_in_recipes().end())
          : read_recipes(options.recipes);
  std::vector<Recipe> chosen = options.names.empty() ? known : std::vector<Recipe>{};
  for (const std::string& name : options.names)
    chosen.push_back(find_named(known, name, "data set"));
  if (!options.output.empty()) make_folder(options.output);

  const Workers workers = Workers::of(threads_for(options.threads));
  bool sound = true;
  for (const Recipe& recipe : chosen) sound &= make_and_verify(recipe, options, workers);
  return failed_if(!sound);
}

Action define_datasets(CLI::App& app, const Invocation& invocation) {
  const auto to = std::make_shared<DatasetsOptions>();
  add_words(app, "NAME", "NAME", to->names, "the data sets to make; none is all of them");
  add_text(app, "--recipes", "FILE", to->recipes, "your own recipes, instead of the built-in ones");
  add_patience(app, to->time_limit);
  add_threads(app, to->threads);
  add_text(app, "-o,--output", "DIR", to->output,
           "keep each as DIR/NAME.txt; without it, only verify");
  return [to, &invocation] { return run(*to, invocation); };
}

}  // namespace

const Subcommand kDatasets{"datasets", "Make named data sets and verify their checksums",
                           "datasets --recipes my-recipes.json -o data", define_datasets};

}  // namespace puzzlebench
