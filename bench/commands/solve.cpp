#include <fmt/format.h>

#include "puzzlebench/bench/commands/flags.hpp"
#include "puzzlebench/bench/puzzle/answer_writer.hpp"
#include "puzzlebench/bench/terminal/figures.hpp"
#include "puzzlebench/bench/terminal/output.hpp"
#include "puzzlebench/bench/terminal/terminal.hpp"

namespace puzzlebench {
namespace {

struct SolveOptions {
  const AnyPuzzle* puzzle = nullptr;
  Words files;
  std::string variant;
  int threads = kAllCores;
  std::string split = "auto";
  int split_depth = 0;
  std::string format = "judge";
  bool show = false;
  std::optional<double> time_limit;
  int table_megabytes = kTableBytes >> 20;
  Shard shard;
  std::vector<int> cases;
  std::string output;
};

Plan solving_plan(const SolveOptions& options) {
  return {.schedule = find_named(kSchedules, options.split, "split").value,
          .detail = options.format == "jsonl" || options.show ? Detail::solution : Detail::answer,
          .time_limit = options.time_limit ? Seconds(*options.time_limit) : kUnlimited,
          .table_bytes = static_cast<std::size_t>(options.table_megabytes) << 20,
          .split_depth = options.split_depth};
}

Notation notation_for(const SolveOptions& options, const Output& output) {
  if (!options.show) return options.format == "jsonl" ? Notation::jsonl : Notation::judge;
  const bool colour = ink_for(output.is_terminal()) == Ink::colour;
  return colour ? Notation::coloured_drawing : Notation::drawing;
}

void refuse_conflicts(const SolveOptions& options) {
  if (options.show && options.format == "jsonl") {
    throw Error("--show draws for people and --format jsonl is for programs; choose one");
  }
  if (options.show && !options.puzzle->can_draw()) {
    throw Error(fmt::format("--show: the puzzle {} has no drawing", options.puzzle->name()));
  }
  if (options.split_depth != 0 && options.split == "instances") {
    throw Error("--split-depth applies within a search, so it cannot go with --split instances");
  }
}

Status report_faults(const SolveJob& job, const SolveCounts& counts) {
  if (counts.false_solutions > 0) {
    complain(fmt::format(
        "the variant {} is faulty: its solution to case {} does not attain its answer ({} in all)",
        quote(job.variant.name), counts.first_false_case,
        counted(counts.false_solutions, "such case")));
  }
  if (counts.unproven > 0) {
    complain(fmt::format(
        "{} of {} reached the time limit and {} unproven{}", grouped(counts.unproven),
        counted(counts.solved, "instance"), counts.unproven == 1 ? "is" : "are",
        job.notation == Notation::judge ? "; --format jsonl gives the best solutions so far" : ""));
  }
  return failed_if(counts.false_solutions > 0 || counts.unproven > 0);
}

Status run(const SolveOptions& options) {
  refuse_conflicts(options);
  const VariantInfo& variant = options.puzzle->variant(options.variant);
  Output output(options.output, options.files);
  const SolveJob job{.puzzle = *options.puzzle,
                     .variant = variant,
                     .files = options.files,
                     .plan = solving_plan(options),
                     .notation = notation_for(options, output),
                     .threads = options.threads,
                     .shard = options.shard,
                     .cases = {options.cases.begin(), options.cases.end()}};
  const SolveCounts counts = write_answers(job, output);
  output.commit();
  return report_faults(job, counts);
}

Action define_solve(CLI::App& app, const Invocation& invocation) {
  constexpr int kMostMegabytes = 1 << 20;  // This is a terabyte.
  const auto to = std::make_shared<SolveOptions>();
  add_puzzle(app, invocation, to->puzzle)->required();
  add_files(app, to->files)
      ->description("files of instances, or data sets from 'list'; - is standard input");
  add_variant(app, to->variant, "the solver");
  add_threads(app, to->threads);
  add_choice(app, "--split", to->split, {"auto", "instances", "search"},
             "run threads across instances, within each search, or both as needed");
  add_split_depth(app, to->split_depth);
  add_choice(app, "--format", to->format, {"judge", "jsonl"},
             "judge prints answers alone; jsonl prints each with a solution");
  app.add_flag("--show", to->show, "draw each solution");
  add_seconds(app, "--time-limit", to->time_limit, "give up on an instance after this long");
  add_number(app, "--table-size", to->table_megabytes, 0, kMostMegabytes,
             "the most memory for one search's transposition table")
      ->type_name("MB");
  add_shard(app, to->shard,
            "split the instances into N consecutive shards, and solve only the I-th");
  add_numbers(app, "--case", to->cases, 1, std::numeric_limits<int>::max(),
              "solve only the instances with these numbers; the first is 1")
      ->excludes("--shard");
  add_output(app, to->output, "the answers");
  return [to] { return run(*to); };
}

}  // namespace

const Subcommand kSolve{"solve", "Solve instances exactly", "solve bricks boards.txt --show",
                        define_solve};

}  // namespace puzzlebench
