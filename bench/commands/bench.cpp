#include "puzzlebench/bench/commands/flags.hpp"
#include "puzzlebench/bench/commands/measuring.hpp"
#include "puzzlebench/bench/measure/arrangements.hpp"
#include "puzzlebench/bench/puzzle/datasets.hpp"
#include "puzzlebench/bench/report/trace.hpp"
#include "puzzlebench/bench/terminal/terminal.hpp"

namespace puzzlebench {
namespace {

struct BenchOptions : MeasureOptions {
  ScalingOptions scaling;
  std::string trace;
};

/// A variant need only belong to one of the puzzles, and a puzzle without any is passed over.
void keep_data_with_variants(const BenchOptions& options, std::vector<DataChoice>& choices) {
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

Status run(const BenchOptions& options, const Invocation& invocation) {
  const std::vector<Arrangement> arrangements = arrangements_of(options.scaling);
  if (!options.trace.empty() && (arrangements.empty() || options.scaling.weak)) {
    throw Error("--trace needs a parallel schedule in --split, and no --weak");
  }
  std::vector<DataChoice> choices = choose_data(options.data, invocation.puzzles, kStandardGrade);
  keep_data_with_variants(options, choices);
  check_split_depth(options, choices);
  Measuring measuring(options, invocation, false, files_of(choices));
  std::optional<Output> trace;
  if (!options.trace.empty()) trace.emplace(options.trace, files_of(choices));

  const Run run = measuring.measure(choices, [&](const AnyPuzzle& puzzle,
                                                 const DatasetInfo& dataset,
                                                 const Instances& instances) {
    std::vector<Solver> solvers;
    for (const VariantInfo& variant : chosen_variants(options, puzzle)) {
      Solver& solver =
          solvers.emplace_back(variant_solver(puzzle, variant, dataset, instances, arrangements));
      const bool quickest = variant.index == puzzle.variant_in(Role::quickest).index;
      solver.may_drop_out = dataset.sweep || (options.variants.empty() && !quickest);
    }
    return solvers;
  });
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
              "thread counts (default: 2, 4 and so on, up to every usable core)");
  add_list(app, "--split", "", scaling.splits, "schedules; serial is always run",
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
  return [to, &invocation] { return run(*to, invocation); };
}

}  // namespace

const Subcommand kBench{"bench", "Measure serial against parallel throughput",
                        "bench maze --variant reference,fast -o run.json", define_bench};

}  // namespace puzzlebench
