#include "puzzlebench/bench/commands/data_choice.hpp"

#include <set>

#include "puzzlebench/bench/commands/flags.hpp"
#include "puzzlebench/bench/commands/sweep.hpp"
#include "puzzlebench/bench/puzzle/datasets.hpp"
#include "puzzlebench/core/text/unicode.hpp"
#include "puzzlebench/generators/datasets/checksum.hpp"

namespace puzzlebench {
namespace {

/// The size of a generated data set: enough to keep many threads busy, and quick to generate.
constexpr std::size_t kGeneratedInstances = 1024;

std::vector<DataChoice> generated_data(const DataOptions& options, const AnyPuzzle& puzzle) {
  Request request = options.request;
  if (request.family.empty() && !puzzle.families().empty()) {
    request.family = puzzle.families().front().name;
  }
  std::vector<DataChoice> choices;
  if (options.sweep.empty()) {
    choices.push_back({&puzzle, request.family, "", request});
  } else {
    const Sweep sweep = parse_sweep(options.sweep, puzzle.parameters());
    if (request.arguments.contains(sweep.parameter)) {
      throw Error("--sweep varies " + sweep.parameter + ", so --" + sweep.parameter +
                  " cannot fix it");
    }
    for (const double value : sweep.values) {
      const std::string text = fmt::format("{:g}", value);
      request.arguments[sweep.parameter] = text;
      choices.push_back({&puzzle, request.family + '+' + sweep.parameter + '=' + text, "", request,
                         SweepPoint{request.family, sweep.parameter, value}});
    }
  }
  // What cannot be generated is refused before anything is measured.
  for (const DataChoice& choice : choices) (void)puzzle.generator(choice.request, kGenerationLimit);
  return choices;
}

DataChoice named_data(const std::string& source, const AnyPuzzle* puzzle, const Puzzles& puzzles) {
  const std::vector<Recipe> recipes = recipes_of(puzzles);
  const auto recipe = std::ranges::find(recipes, source, &Recipe::name);
  if (recipe != recipes.end()) {
    return {puzzle != nullptr ? puzzle : &find_puzzle(puzzles, recipe->puzzle), source, source};
  }
  if (puzzle == nullptr) {
    throw Error(quote(source) +
                " is not a built-in data set. For a file, name its puzzle first, as in: "
                "puzzlebench bench maze --dataset FILE. The data sets are: " +
                names_of(recipes));
  }
  return {.puzzle = puzzle, .name = name_of_input(source), .source = source, .from_file = true};
}

Words flags_of(const Request& request) {
  Words flags{"--family", request.family, "--seed", std::to_string(request.seed)};
  for (const auto& [name, value] : request.arguments)
    flags.insert(flags.end(), {"--" + name, value});
  return flags;
}

void make_names_unique(std::vector<DataChoice>& choices) {
  std::set<std::pair<const AnyPuzzle*, std::string>> taken;
  for (DataChoice& choice : choices) {
    const std::string name = printable(choice.name);
    choice.name = name;
    for (int copy = 2; !taken.emplace(choice.puzzle, choice.name).second; ++copy) {
      choice.name = fmt::format("{}-{}", name, copy);
    }
  }
}

}  // namespace

bool DataOptions::generated() const {
  return !request.family.empty() || !request.arguments.empty() || request.seed != Request{}.seed ||
         !sweep.empty();
}

Instances DataChoice::open(const Workers& workers) const {
  if (!source.empty()) return open_dataset(*puzzle, source, workers).instances;
  return puzzle->generator(request, kGenerationLimit)->make(0, kGeneratedInstances, workers);
}

DatasetInfo DataChoice::describe(const Instances& instances) const {
  const bool fits_judge =
      puzzle->has_judge() && instances.size() <= puzzle->judge_limits().cases_per_file;
  return {.puzzle = std::string(puzzle->name()),
          .name = name,
          .sha256 = sha256(puzzle->to_text(instances)),
          .instances = instances.size(),
          .baseline = std::string(puzzle->variant_in(Role::baseline).name),
          .sweep = sweep,
          .source = source,
          .generated_by = source.empty() ? flags_of(request) : Words{},
          .is_test = from_folder || (from_file && fits_judge)};
}

void add_data_flags(CLI::App& app, const Invocation& invocation, DataOptions& to) {
  add_words(app, "--dataset", "NAME|FILE...", to.datasets,
            "the data sets: names from 'list', files, or folders of files");
  add_family(app, to.request);
  add_text(app, "--sweep", "NAME=LO..HI|A,B,C", to.sweep,
           "a parameter sweep: measure at each value of a size or density, as in shots=1..6");
  add_parameters(app, invocation, to.request.arguments);
}

std::vector<DataChoice> choose_data(const DataOptions& options, const Puzzles& puzzles,
                                    std::string_view grade) {
  std::vector<DataChoice> choices;
  for (const std::string& word : options.datasets) {
    for (const std::string& source : dataset_names({word}))
      choices.emplace_back(named_data(source, options.puzzle, puzzles)).from_folder =
          source != word;
  }
  if (options.generated()) {
    if (options.puzzle == nullptr) {
      throw Error(
          "--family, --sweep and sizes need a puzzle, as in: bench bricks --sweep shots=1..4");
    }
    std::ranges::move(generated_data(options, *options.puzzle), std::back_inserter(choices));
  }
  if (choices.empty()) {
    for (const Recipe& recipe :
         options.puzzle != nullptr ? recipes_of(*options.puzzle) : recipes_of(puzzles)) {
      if (recipe.grade == grade) choices.push_back(named_data(recipe.name, nullptr, puzzles));
    }
  }
  if (choices.empty()) throw Error("this puzzle has no data set; name a file with --dataset");
  make_names_unique(choices);
  return choices;
}

std::vector<DataChoice> choose_judge_data(DataOptions options, const Puzzles& puzzles) {
  const std::vector<Recipe> recipes = recipes_of(*options.puzzle);
  if (options.datasets.empty() && !options.generated() && !recipes.empty())
    options.datasets = {recipes.front().name};
  return choose_data(options, puzzles, kStandardGrade);
}

}  // namespace puzzlebench
