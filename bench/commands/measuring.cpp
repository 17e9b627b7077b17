#include "puzzlebench/bench/commands/measuring.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <filesystem>
#include <set>

#include "puzzlebench/bench/commands/flags.hpp"
#include "puzzlebench/bench/machine/load.hpp"
#include "puzzlebench/bench/machine/machine.hpp"
#include "puzzlebench/bench/measure/analysis.hpp"
#include "puzzlebench/bench/measure/program_solver.hpp"
#include "puzzlebench/bench/report/formats.hpp"
#include "puzzlebench/bench/terminal/figures.hpp"
#include "puzzlebench/bench/terminal/lists.hpp"
#include "puzzlebench/bench/terminal/terminal.hpp"
#include "puzzlebench/core/text/unicode.hpp"
#include "puzzlebench/generators/datasets/recipes.hpp"

namespace puzzlebench {
namespace {

/// The command as a run stores it. A resumed run must have the same one, and so must the shards of
/// one job. So this drops --resume, and the flags that differ between shards.
std::string command_of(const Words& words, bool sharded) {
  Words kept{std::filesystem::path(words.front()).filename()};
  for (std::size_t index = 1; index < words.size(); ++index) {
    const std::string& word = words[index];
    const std::string flag = word.substr(0, word.starts_with("--") ? word.find('=') : 2);
    if (sharded && (flag == "--shard" || flag == "--trace" || flag == "--output" || flag == "-o")) {
      if (flag == word) ++index;
    } else if (word != "--resume") {
      kept.push_back(word);
    }
  }
  return join_words(kept);
}

Run fresh_run(const MeasureOptions& options, const Invocation& invocation, bool from_compare) {
  const bool sharded = options.shard.count > 0;
  Run run{describe_machine(), command_of(invocation.words, sharded), from_compare,
          options.repetitions};
  run.precision = options.precision / 100;
  run.precision_requested = options.precision_requested;
  run.baseline_requested = !options.baseline.empty();
  run.every_instance = options.every_instance;
  if (sharded) run.shards.push_back({options.shard.index, options.shard.count, run.machine});
  return run;
}

/// The default of --seconds. It grows with the data sets, thread counts and programs.
Seconds usual_time(const std::vector<Experiment>& experiments) {
  constexpr double kForSerial = 4;            // Paired ratios reach about 1% in this time.
  constexpr double kForParallel = 5;          // It allows a dozen rounds on a useful batch.
  constexpr double kLongestWait = 140;        // With the build, a first run takes a few minutes.
  constexpr double kFractionForTest = 0.125;  // Tests come by the dozen, and need only rough times.
  constexpr double kForProgram = 1;           // A program may be slow, and has to start each time.
  double seconds = 0;
  double for_programs = 0;
  for (const Experiment& experiment : experiments) {
    const double fraction = experiment.dataset.is_test ? kFractionForTest : 1;
    seconds += fraction * kForSerial;
    for (const Solver& solver : experiment.solvers) {
      std::set<int> threads;
      for (const Configuration& one : solver.configurations) {
        if (!one.series.key.serial()) threads.insert(one.series.key.threads);
      }
      seconds += kForParallel * static_cast<double>(threads.size());
      if (solver.is_program()) for_programs += fraction * kForProgram;
    }
  }
  return Seconds(std::min(seconds, kLongestWait) + for_programs);
}

void require_unchanged(const DatasetInfo& dataset, const Run& resumed) {
  const DatasetInfo* const stored = resumed.dataset(dataset.puzzle, dataset.name);
  if (stored == nullptr || stored->sha256 == dataset.sha256) return;
  throw Error("cannot resume: the data set " + quote(dataset.name) +
              " has changed since the run began");
}

void note_interrupt(const std::string& checkpoint) {
  note(checkpoint.empty() ? "interrupted; with -o FILE, a run is kept and can be resumed"
                          : "interrupted; what is finished is in " + printable(checkpoint) +
                                ", and the same command with --resume does the rest");
}

}  // namespace

void add_measuring(CLI::App& app, const Invocation& invocation, MeasureOptions& to) {
  add_list(app, "--variant", "V,...", to.variants, "the variants, or none (default: all)");
  add_program_flags(app, to.programs);
  add_cases_per_file(app, to.programs);
  add_text(app, "--baseline", "V", to.baseline,
           "take ratios to this variant or program (default: the puzzle's reference)");
  CLI::Option* const precision =
      add_number(app, "--precision", to.precision, 0.01, 100.0,
                 "stop when the 95% intervals are this narrow")
          ->type_name("PERCENT")
          ->each([&to](const std::string& /*value*/) { to.precision_requested = true; });
  add_seconds(app, "--seconds", to.seconds,
              "or stop after this long (default: up to 140, plus time for each program)");
  add_number(app, "--repetitions", to.repetitions, 1, 1000,
             "take exactly this many repetitions, whatever their precision")
      ->excludes(precision);
  add_seconds(app, "--min-time", to.min_time, "the least time for a solver in a repetition", 0);
  add_seconds(app, "--time-limit", to.time_limit,
              "give up on a solver that needs more for an instance");
  add_number<std::uint64_t>(app, "--sample", to.sample, 1, kMaxCount,
                            "instances in a batch or a repetition, where there is no time for all");
  app.add_flag("--details", to.details, "print every table, and not only the summary");
  add_shard(app, to.shard, "deal the data sets to N shards, and measure only the I-th");
  app.add_flag("--resume", to.resume, "do only what the run in --output still lacks");
  add_text(app, "-o,--output", "FILE", to.output,
           "store the run in this file, which is saved as the run goes");
  add_data_flags(app, invocation, to.data);
}

std::vector<GivenProgram> check_solvers(const MeasureOptions& options,
                                        const std::vector<DataChoice>& choices) {
  const ProgramOptions& flags = options.programs;
  if (options.excludes_variants() && !flags.any())
    throw Error("--variant none leaves nothing to compare; add a program");
  if (flags.cases_per_file && !flags.any())
    throw Error("--cases-per-file applies to programs, and none is given");
  const std::vector<GivenProgram> programs = programs_given(*choices.front().puzzle, flags);
  for (const DataChoice& choice : choices) {
    const Words names = names_in(chosen_variants(options, *choice.puzzle)) + names_in(programs);
    if (options.baseline.empty() || std::ranges::count(names, options.baseline) > 0) continue;
    throw Error(fmt::format("--baseline: {} is not among the solvers of {}; choose from: {}",
                            quote(options.baseline), choice.name, fmt::join(names, ", ")));
  }
  return programs;
}

std::vector<VariantInfo> chosen_variants(const MeasureOptions& options, const AnyPuzzle& puzzle) {
  std::vector<VariantInfo> variants;
  for (const VariantInfo& variant : puzzle.variants()) {
    if (options.variants.empty() || std::ranges::count(options.variants, variant.name) > 0) {
      variants.push_back(variant);
    }
  }
  return variants;
}

Words files_of(const std::vector<DataChoice>& choices) {
  Words files;
  for (const DataChoice& choice : choices) {
    if (!choice.source.empty()) files.push_back(choice.source);
  }
  return files;
}

Measuring::Measuring(const MeasureOptions& options, const Invocation& invocation, bool from_compare,
                     const Words& inputs)
    : options_(options),
      store_(options.output, inputs),
      start_(fresh_run(options, invocation, from_compare)) {
  if (options.resume) start_ = store_.resume(start_);
}

void Measuring::add_programs(Programs& programs, const std::vector<int>& thread_counts,
                             std::vector<Experiment>& experiments) {
  programs.prepare_for_timing(options_.programs.cases_per_file);
  for (Experiment& experiment : experiments) {
    for (const OutsideProgram& program : programs.all()) {
      experiment.solvers.push_back(program_solver(
          *options_.data.puzzle, program, experiment.dataset, thread_counts, machine().topology));
    }
  }
  const Words changed = update_programs(start_, programs.describe());
  if (changed.empty()) return;
  note(fmt::format(
      "new or changed since the run began: {}. Ratios need paired timings, so all solvers "
      "are timed again",
      fmt::join(changed, ", ")));
}

// A shard takes every Nth data set whole, so that no ratio crosses machines.
std::vector<Experiment> Measuring::open_experiments(const std::vector<DataChoice>& choices,
                                                    const SolversFor& variants_for) const {
  const Shard shard = options_.shard.count == 0 ? Shard{} : options_.shard;
  const Workers workers = workers_for(kAllCores);
  std::vector<Experiment> experiments;
  for (std::size_t index = shard.index - 1; index < choices.size(); index += shard.count) {
    const DataChoice& choice = choices[index];
    const AnyPuzzle& puzzle = *choice.puzzle;
    const Instances instances = choice.open(workers);
    if (instances.empty()) throw Error("the data set " + quote(choice.name) + " has no instances");
    DatasetInfo dataset = choice.describe(instances);
    require_unchanged(dataset, start_);
    dataset.shard = shard.index;
    dataset.is_test = dataset.is_test && choices.size() > 1;  // One file alone is no suite.
    if (!options_.baseline.empty()) dataset.baseline = options_.baseline;
    experiments.push_back({dataset, {puzzle, instances}, variants_for(puzzle, dataset, instances)});
  }
  if (experiments.empty()) {
    note("this shard has no data set to measure: there are more shards than " +
         counted(choices.size(), "data set"));
  }
  return experiments;
}

Run Measuring::measure(const std::vector<DataChoice>& choices, const SolversFor& variants_for,
                       const std::vector<GivenProgram>& given,
                       const std::vector<int>& program_threads) {
  // Launchers fork, so they come before any thread. The data sets come next, so that a bad one is
  // refused before a class is built and judged.
  std::vector<Launcher> launchers =
      launchers_for(given, program_threads.empty() ? 1 : program_threads.back());
  std::vector<Experiment> experiments = open_experiments(choices, variants_for);
  Programs programs(*choices.front().puzzle, given, std::move(launchers));
  if (!given.empty()) add_programs(programs, program_threads, experiments);
  for (Experiment& experiment : experiments) {  // A sweep is meant to outgrow its slower solvers.
    for (Solver& solver : experiment.solvers)
      solver.may_drop_out = solver.may_drop_out || experiment.dataset.sweep;
  }

  const Session::Setup setup{
      .seconds = options_.seconds ? Seconds(*options_.seconds) : usual_time(experiments),
      .time_limit = Seconds(options_.time_limit),
      .min_time = Seconds(options_.min_time),
      .sample = options_.sample};
  Session session(start_, std::move(experiments), setup);
  defer_interrupts();
  try {
    Progress progress;
    session.measure([&](const Key& next, std::optional<double> done) {
      if (interrupted()) throw Interrupted{};
      if (done && store_.due()) store_.save_checkpoint(session.run());
      progress.show((done ? "" : "pilot run of ") + next.name(), done.value_or(-1));
    });
  } catch (const Interrupted&) {
    note_interrupt(store_.checkpoint());
  }
  Run run = session.run();
  if (run.complete && !start_.complete) {
    run.machine.other_load = std::max(run.machine.other_load, sample_other_load());
  }
  for (ShardInfo& shard : run.shards) shard.machine = run.machine;
  store_.save(run);
  return run;
}

Status Measuring::summarise(const Run& run) const {
  if (!names_standard_output(options_.output)) print(to_text(run, options_.details));
  for (const std::string& warning : warnings_for(run)) warn(warning);
  const auto sampled = [](const Series& series) {
    return series.slice_plan.strata > 1 || series.sample() > 0;
  };
  if (options_.sample > 0 && std::ranges::none_of(run.series, sampled)) {
    note("--sample was not needed: no solver that was measured is too slow for a whole data set");
  }
  return failed_if(std::ranges::any_of(run.series, &Series::wrong));
}

}  // namespace puzzlebench
