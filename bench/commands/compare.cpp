#include "puzzlebench/bench/commands/flags.hpp"
#include "puzzlebench/bench/commands/measuring.hpp"
#include "puzzlebench/bench/commands/programs.hpp"
#include "puzzlebench/bench/measure/program_contender.hpp"
#include "puzzlebench/bench/measure/variant_contender.hpp"
#include "puzzlebench/bench/puzzle/datasets.hpp"
#include "puzzlebench/bench/terminal/lists.hpp"

namespace puzzlebench {
namespace {

struct CompareOptions : MeasureOptions {
  ProgramOptions programs;
};

void check_variants(const CompareOptions& options, const AnyPuzzle& puzzle) {
  if (options.variants != Words{"none"}) {
    for (const std::string& name : options.variants) (void)puzzle.variant(name);
  } else if (options.programs.named.empty() && options.programs.folder.empty()) {
    throw Error("--variant none leaves nothing to compare; add --program or --programs");
  }
}

/// Unless others are named, the puzzle's first data set, which is like its judge's.
std::vector<DataChoice> data_of(const CompareOptions& options, const Puzzles& puzzles) {
  DataOptions data = options.data;
  const std::vector<Recipe> recipes = recipes_of(*data.puzzle);
  if (data.datasets.empty() && !data.generated() && !recipes.empty()) {
    data.datasets = {recipes.front().name};
  }
  return choose_data(data, puzzles, kStandardGrade);
}

Status run(const CompareOptions& options, const Invocation& invocation) {
  const AnyPuzzle& puzzle = *options.data.puzzle;
  check_variants(options, puzzle);
  const std::vector<DataChoice> choices = data_of(options, invocation.puzzles);
  Measuring measuring(options, invocation, true,
                      files_of(choices) + program_files(options.programs));
  const Programs programs(puzzle, options.programs);
  measuring.set_programs(programs.describe());
  const auto solvers_for = [&](const AnyPuzzle& /*puzzle*/, const DatasetInfo& dataset,
                               const Instances& /*instances*/) {
    std::vector<Solver> solvers;
    for (const VariantInfo& variant : chosen_variants(options, puzzle)) {
      solvers.push_back({variant_contender(puzzle, variant, dataset, {})});
    }
    for (const OutsideProgram& program : programs.all()) {
      solvers.push_back({program_contender(puzzle, program, dataset)});
    }
    for (Solver& solver : solvers) solver.may_drop_out = dataset.sweep.has_value();
    return solvers;
  };
  return measuring.summarise(measuring.measure(choices, solvers_for));
}

Action define_compare(CLI::App& app, const Invocation& invocation) {
  const auto to = std::make_shared<CompareOptions>();
  to->precision = 0.5;
  to->time_limit = 5;
  add_puzzle(app, invocation, to->data.puzzle)->required();
  add_program_flags(app, to->programs);
  add_measuring(app, invocation, *to);
  app.get_option("--variant")->description("the variants, or none (default: all)");
  return [to, &invocation] { return run(*to, invocation); };
}

}  // namespace

const Subcommand kCompare{"compare", "Rank variants and programs on the same instances",
                          "compare bricks --program mine=./a.out", define_compare};

}  // namespace puzzlebench
