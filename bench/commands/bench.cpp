#include "puzzlebench/bench/commands/flags.hpp"
#include "puzzlebench/bench/commands/measuring.hpp"
#include "puzzlebench/bench/measure/variant_solver.hpp"
#include "puzzlebench/bench/puzzle/datasets.hpp"
#include "puzzlebench/bench/report/trace.hpp"
#include "puzzlebench/bench/scaling/observation.hpp"
#include "puzzlebench/bench/terminal/lists.hpp"
#include "puzzlebench/bench/terminal/terminal.hpp"

namespace puzzlebench {
namespace {

struct BenchOptions : MeasureOptions {
  ScalingOptions scaling;
  bool schedules_chosen = false;  ///< A flag names schedules or their settings.
  std::string trace;
};

/// A variant need only belong to one of the puzzles, and a puzzle without any is passed over.
void keep_data_with_variants(const BenchOptions& options, std::vector<DataChoice>& choices) {
  if (options.excludes_variants()) return;
  std::vector<VariantInfo> known;
  for (const DataChoice& choice : choices) {
    for (const VariantInfo& variant : choice.puzzle->variants()) {
      if (std::ranges::count(known, variant.name, &VariantInfo::name) == 0)
        known.push_back(variant);
    }
  }
  for (const std::string& name : options.variants) (void)find_named(known, name, "variant");
  std::erase_if(choices, [&](const DataChoice& choice) {
    return chosen_variants(options, *choice.puzzle).empty();
  });
}

void check_split_depth(const BenchOptions& options, const std::vector<DataChoice>& choices) {
  if (options.scaling.split_depth == 0) return;
  for (const DataChoice& choice : choices) {
    for (const VariantInfo& variant : chosen_variants(options, *choice.puzzle)) {
      if (variant.takes_split_depth) continue;
      const std::string reason = quote(variant.name) + " chooses its own tasks";
      if (!options.variants.empty()) throw Error("--split-depth does not apply: " + reason);
      return note("--split-depth: " + reason + ", so its search is not measured");
    }
  }
}

/// Unless the user has chosen schedules, the baseline is also split into its root tasks alone: the
/// first-drop columns, or the layer orders.
std::vector<Arrangement> arrangements_for(const BenchOptions& options, bool is_baseline,
                                          const Machine& machine) {
  std::vector<Arrangement> arrangements = arrangements_of(options.scaling, machine);
  if (!is_baseline || options.schedules_chosen) return arrangements;
  return arrangements +
         arrangements_of(
             {.splits = {"search"}, .threads = options.scaling.threads, .split_depth = 1}, machine);
}

void refuse_conflicts(const BenchOptions& options) {
  const ScalingOptions& scaling = options.scaling;
  refuse_unused_settings(scaling);
  if (!options.trace.empty() && (scaling.is_serial() || scaling.weak))
    throw Error("--trace needs a parallel schedule in --split, and no --weak");
  if (!options.programs.any()) return;
  if (options.data.puzzle == nullptr)
    throw Error("--program needs its puzzle, as in: bench bricks --program own=./a.out");
  if (scaling.weak)
    throw Error("--weak does not apply to a program, whose files have a fixed size");
  const bool tunes_variants = options.schedules_chosen && !scaling.is_serial();
  if (options.excludes_variants() && (tunes_variants || !options.trace.empty())) {
    throw Error(
        "a program divides its own work, so --split, its settings and --trace apply only to "
        "variants, and --variant none leaves none");
  }
}

Status run(const BenchOptions& options, const Invocation& invocation) {
  refuse_conflicts(options);
  // A program may rely on the judge's limits, which the standard data sets go beyond.
  std::vector<DataChoice> choices =
      options.programs.any() ? choose_judge_data(options.data, invocation.puzzles)
                             : choose_data(options.data, invocation.puzzles, kStandardGrade);
  keep_data_with_variants(options, choices);
  check_split_depth(options, choices);
  const std::vector<GivenProgram> programs = check_solvers(options, choices);
  const Words inputs = files_of(choices) + files_of(programs);
  Measuring measuring(options, invocation, false, inputs);
  std::optional<Output> trace;
  if (!options.trace.empty()) trace.emplace(options.trace, inputs);

  const auto variants_for = [&](const AnyPuzzle& puzzle, const DatasetInfo& dataset,
                                const Instances& instances) {
    std::vector<Solver> solvers;
    for (const VariantInfo& variant : chosen_variants(options, puzzle)) {
      const bool baseline = variant.index == puzzle.variant_in(Role::baseline).index;
      const bool quickest = variant.index == puzzle.variant_in(Role::quickest).index;
      Solver& solver = solvers.emplace_back(variant_solver(
          puzzle, variant, dataset, arrangements_for(options, baseline, measuring.machine())));
      add_observation(solver, puzzle, variant, instances);
      const bool asked_for = !options.variants.empty() || variant.name == options.baseline;
      solver.may_drop_out = !asked_for && !quickest;
      solver.minor = !asked_for && !quickest && !baseline;
    }
    return solvers;
  };
  const Run run = measuring.measure(choices, variants_for, programs,
                                    thread_counts(options.scaling, measuring.machine()));
  if (trace) {
    trace->write(to_trace(run));
    trace->commit();
  }
  return measuring.summarise(run);
}

Action define_bench(CLI::App& app, const Invocation& invocation) {
  const auto to = std::make_shared<BenchOptions>();
  to->precision = 5;
  to->time_limit = 1;
  ScalingOptions& scaling = to->scaling;
  add_puzzle(app, invocation, to->data.puzzle);
  add_numbers(app, "--threads", scaling.threads, 1, kMostThreads,
              "thread counts (default: 2, 4 and so on, the physical cores, and all)");
  add_list(
      app, "--split", "", scaling.splits,
      "the schedules: across instances, within a search, or both (auto); serial is always measured",
      names_in(kSchedules));
  add_numbers(app, "--grain", scaling.grains, 1, 1 << 30,
              "grain sizes of the parallel loops (default: 1)");
  add_list(app, "--partitioner", "", scaling.partitioners, "oneTBB partitioners (default: simple)",
           names_in(kPartitioners));
  add_split_depth(app, scaling.split_depth);
  app.add_flag("--weak", scaling.weak, "weak scaling: a copy of the data set for each thread");
  add_text(app, "--trace", "FILE", to->trace,
           "write the workers' tasks here, for Perfetto or Chrome");
  add_measuring(app, invocation, *to);
  app.get_option("--time-limit")->default_str("1, or 5 with --program");
  return [to, &app, &invocation] {
    if (to->programs.any() && app.count("--time-limit") == 0)
      to->time_limit = kTimeLimitForPrograms;
    for (const char* flag : {"--split", "--grain", "--partitioner", "--split-depth", "--weak"})
      to->schedules_chosen = to->schedules_chosen || app.count(flag) > 0;
    return run(*to, invocation);
  };
}

}  // namespace

const Subcommand kBench{"bench", "Measure serial against parallel throughput",
                        "bench maze --variant reference,fast -o run.json", define_bench};

}  // namespace puzzlebench
