#include "puzzlebench/bench/commands/measuring.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <filesystem>
#include <set>

#include "puzzlebench/bench/commands/flags.hpp"
#include "puzzlebench/bench/machine/load.hpp"
#include "puzzlebench/bench/machine/machine.hpp"
#include "puzzlebench/bench/measure/analysis.hpp"
#include "puzzlebench/bench/report/formats.hpp"
#include "puzzlebench/bench/terminal/figures.hpp"
#include "puzzlebench/bench/terminal/terminal.hpp"
#include "puzzlebench/core/text/unicode.hpp"
#include "puzzlebench/generators/datasets/checksum.hpp"
#include "puzzlebench/generators/datasets/recipes.hpp"

namespace puzzlebench {
namespace {

/// The parts of one job have one command, so it leaves out what differs between them.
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

Run fresh_run(const MeasureOptions& options, const Invocation& invocation, bool ranks) {
  const bool sharded = options.shard.count > 0;
  Run run{describe_machine(), command_of(invocation.words, sharded), ranks, options.repetitions};
  run.precision = options.precision / 100;
  run.precision_requested = options.precision_requested;
  if (sharded) run.shards.push_back({options.shard.index, options.shard.count, run.machine});
  return run;
}

/// A shard takes every Nth data set whole, so that no ratio crosses machines.
std::vector<Contest> open_contests(const std::vector<DataChoice>& choices, Shard shard,
                                   const Measuring::SolversFor& solvers_for) {
  if (shard.count == 0) shard = {};
  const Workers workers = workers_for(kAllCores);
  std::vector<Contest> contests;
  for (std::size_t index = shard.index - 1; index < choices.size(); index += shard.count) {
    const DataChoice& choice = choices[index];
    const AnyPuzzle& puzzle = *choice.puzzle;
    const Instances instances = choice.open(workers);
    if (instances.empty()) throw Error("the data set " + quote(choice.name) + " has no instances");
    const DatasetInfo dataset{.puzzle = std::string(puzzle.name()),
                              .name = choice.name,
                              .sha256 = sha256(puzzle.to_text(instances)),
                              .instances = instances.size(),
                              .baseline = std::string(puzzle.variant_in(Role::baseline).name),
                              .sweep = choice.sweep,
                              .shard = shard.index};
    contests.push_back({dataset, {puzzle, instances}, solvers_for(puzzle, dataset, instances)});
  }
  if (contests.empty()) {
    note("this shard has nothing to do: there are more shards than " +
         counted(choices.size(), "data set"));
  }
  return contests;
}

/// Some seconds for each data set and each number of threads, up to a wait that a person will bear,
/// and more for each program.
Seconds usual_time(const std::vector<Contest>& contests) {
  constexpr double kForSerial = 4;
  constexpr double kForParallel = 5;
  constexpr double kLongestWait = 140;
  double seconds = 0;
  double programs = 0;
  for (const Contest& contest : contests) {
    seconds += kForSerial;
    for (const Solver& solver : contest.solvers) {
      std::set<int> threads;
      for (const Contender& contender : solver.parallel)
        threads.insert(contender.series.key.threads);
      seconds += kForParallel * static_cast<double>(threads.size());
      if (solver.serial.outside()) ++programs;
    }
  }
  return Seconds(std::min(seconds, kLongestWait) + programs);
}

void note_interrupt(const std::string& checkpoint) {
  note(checkpoint.empty() ? "interrupted; with -o FILE, a run is kept and can be resumed"
                          : "interrupted; what is finished is in " + printable(checkpoint) +
                                ", and the same command with --resume does the rest");
}

}  // namespace

void add_measuring(CLI::App& app, const Invocation& invocation, MeasureOptions& to) {
  add_list(app, "--variant", "V,...", to.variants, "the variants (default: all)");
  CLI::Option* const precision =
      add_number(app, "--precision", to.precision, 0.01, 100.0,
                 "stop when ratios are known this well")
          ->type_name("PERCENT")
          ->each([&to](const std::string& /*value*/) { to.precision_requested = true; });
  add_seconds(app, "--seconds", to.seconds,
              "or stop after this long (default: 4 or 5 for each comparison, up to 140)");
  add_number(app, "--repetitions", to.repetitions, 1, 1000,
             "instead, take exactly this many of each")
      ->excludes(precision);
  add_seconds(app, "--min-time", to.min_time, "the least time for a solver in a repetition", 0);
  add_seconds(app, "--time-limit", to.time_limit,
              "give up on a solver that needs more for an instance");
  add_number<std::uint64_t>(app, "--sample", to.sample, 1, kMaxCount,
                            "instances in a batch or a repetition, where there is no time for all");
  app.add_flag("--details", to.details, "print every figure");
  add_shard(app, to.shard, "measure the I-th of N shares of the data sets");
  app.add_flag("--resume", to.resume, "do only what the run in --output still lacks");
  add_text(app, "-o,--output", "FILE", to.output, "store the run here, as it goes");
  add_data_flags(app, invocation, to.data);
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

Measuring::Measuring(const MeasureOptions& options, const Invocation& invocation, bool ranks,
                     const Words& inputs)
    : options_(options),
      store_(options.output, inputs),
      start_(fresh_run(options, invocation, ranks)) {
  if (options.resume) start_ = store_.resume(start_);
}

void Measuring::set_programs(const std::vector<ProgramInfo>& programs) {
  const Words changed = update_programs(start_, programs);
  if (changed.empty()) return;
  note(
      fmt::format("new or changed since the run began: {}. Solvers are timed in pairs, so all are "
                  "timed again",
                  fmt::join(changed, ", ")));
}

Run Measuring::measure(const std::vector<DataChoice>& choices, const SolversFor& solvers_for) {
  std::vector<Contest> contests = open_contests(choices, options_.shard, solvers_for);
  const Session::Setup setup{
      .seconds = options_.seconds ? Seconds(*options_.seconds) : usual_time(contests),
      .time_limit = Seconds(options_.time_limit),
      .min_time = Seconds(options_.min_time),
      .sample = options_.sample};
  Session session(start_, std::move(contests), setup);
  defer_interrupts();
  try {
    Progress progress;
    session.measure([&](const Key& next, double share) {
      if (interrupted()) throw Interrupted{};
      if (share >= 0 && store_.due()) store_.save_checkpoint(session.run());
      progress.show((share < 0 ? "trying " : "") + next.name(), share);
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
    return series.cut.parts > 1 || series.sample() > 0;
  };
  if (options_.sample > 0 && std::ranges::none_of(run.series, sampled)) {
    note("--sample was not needed: no solver that was measured is too slow for a whole data set");
  }
  return failed_if(std::ranges::any_of(run.series, &Series::wrong));
}

}  // namespace puzzlebench
