#include "puzzlebench/bench/commands/flags.hpp"
#include "puzzlebench/bench/commands/measuring.hpp"
#include "puzzlebench/bench/measure/variant_solver.hpp"
#include "puzzlebench/bench/runs/run_file.hpp"
#include "puzzlebench/bench/terminal/figures.hpp"
#include "puzzlebench/bench/terminal/lists.hpp"

namespace puzzlebench {
namespace {

Status run(const MeasureOptions& options, const Invocation& invocation) {
  const AnyPuzzle& puzzle = *options.data.puzzle;
  if (!options.excludes_variants()) {
    for (const std::string& name : options.variants) (void)puzzle.variant(name);
  }
  const std::vector<DataChoice> choices = choose_judge_data(options.data, invocation.puzzles);
  const std::vector<GivenProgram> programs = check_solvers(options, choices);
  Measuring measuring(options, invocation, true, files_of(choices) + files_of(programs));
  const auto variants_for = [&](const AnyPuzzle& /*puzzle*/, const DatasetInfo& dataset,
                                const Instances& /*instances*/) {
    std::vector<Solver> solvers;
    for (const VariantInfo& variant : chosen_variants(options, puzzle))
      solvers.push_back(variant_solver(puzzle, variant, dataset, {}));
    return solvers;
  };
  return measuring.summarise(measuring.measure(choices, variants_for, programs, {}));
}

Action define_compare(CLI::App& app, const Invocation& invocation) {
  const auto to = std::make_shared<MeasureOptions>();
  to->precision = 0.5;
  to->time_limit = kTimeLimitForPrograms;
  add_puzzle(app, invocation, to->data.puzzle)->required();
  add_text(
      app, "--programs", "FOLDER", to->programs.folder,
      "judge each source file or student's folder here on the suite, and rank those that pass");
  app.add_flag("--every-instance", to->every_instance,
               "also time every solver on every instance alone; solvers x instances may be up to " +
                   grouped(kMaxRunCases));
  add_measuring(app, invocation, *to);
  return [to, &invocation] { return run(*to, invocation); };
}

}  // namespace

const Subcommand kCompare{"compare", "Rank variants and programs on the same instances",
                          "compare bricks --program own=./a.out", define_compare};

}  // namespace puzzlebench
