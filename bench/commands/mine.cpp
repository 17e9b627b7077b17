#include <fmt/format.h>
#include <fmt/ranges.h>

#include "puzzlebench/bench/commands/flags.hpp"
#include "puzzlebench/bench/commands/programs.hpp"
#include "puzzlebench/bench/mining/time_miner.hpp"
#include "puzzlebench/bench/terminal/figures.hpp"
#include "puzzlebench/bench/terminal/lists.hpp"
#include "puzzlebench/bench/terminal/output.hpp"
#include "puzzlebench/bench/terminal/terminal.hpp"
#include "puzzlebench/bench/terminal/watchdog.hpp"
#include "puzzlebench/core/text/unicode.hpp"

namespace puzzlebench {
namespace {

struct MineOptions {
  const AnyPuzzle* puzzle = nullptr;
  std::string goal;
  std::string variant;
  ProgramOptions programs;
  std::string against;
  MiningPlan plan;
  std::optional<std::uint64_t> steps;
  double seconds = 10;
  double time_limit = 0;
  int threads = kAllCores;
  std::string output;
};

/// Returns the solver that is mined: the one given that --against does not name.
std::string mined_solver(const MineOptions& options, const std::vector<GivenProgram>& programs) {
  Words given = names_in(programs);
  std::erase(given, options.against);
  if (!options.variant.empty() || given.empty())
    given.emplace_back(options.puzzle->variant(options.variant).name);
  if (given.size() > 1) {
    throw Error(fmt::format(
        "only one solver is mined, but {} are given; to mine their ratio, name one in --against",
        fmt::join(given, " and ")));
  }
  if (given.front() == options.against)
    throw Error("--against: " + quote(options.against) +
                " is the solver that is mined; name another");
  return given.front();
}

void refuse_conflicts(const MineOptions& options, const std::vector<GivenProgram>& programs) {
  if (options.goal != "time" && !programs.empty())
    throw Error("--program goes with --goal time: only a variant's work and answers are mined");
  if (options.against.empty()) return;
  if (options.goal == "answer")
    throw Error("--against goes with --goal work or time, as all solvers have the same answer");
  const Words known = names_in(options.puzzle->variants()) + names_in(programs);
  if (std::ranges::count(known, options.against) == 0) {
    throw Error(fmt::format("--against: unknown solver {}; choose from: {}", quote(options.against),
                            fmt::join(known, ", ")));
  }
}

std::string score_text(const MineOptions& options, std::int64_t score) {
  if (options.goal == "answer") return std::to_string(score);
  const auto value = static_cast<double>(score);
  if (!options.against.empty()) return rounded(value / kScoreOfRatioOne) + 'x';
  if (options.goal == "time") return duration(value / kScoreOfOneSecond);
  return fmt::format("{} {}", grouped(score), options.puzzle->variant(options.variant).work_unit);
}

std::string best_so_far(const MineOptions& options, const Mining& mining) {
  const std::optional<std::int64_t> score = mining.best_score();
  if (!score) return "nothing yet";
  const std::string ratio = options.against.empty() ? "" : " relative to " + options.against;
  return fmt::format("greatest {}{}: {} after {}", options.goal, ratio, score_text(options, *score),
                     counted(mining.steps(), "step"));
}

/// Runs rounds until the steps or the time are spent, and writes the best instances.
void search(const MineOptions& options, const std::string& solver, Mining& mining, Output& output) {
  for (const std::string& warning : mining.warnings()) warn(warning);
  const Workers workers = workers_for(options.threads);
  const std::uint64_t steps = options.steps.value_or(kAnyNumber);
  const Seconds time = options.steps ? kUnlimited : Seconds(options.seconds);
  // An instance that is being timed is finished first, by up to two solvers.
  const Seconds overtime(options.goal == "time" ? 2 * options.time_limit : 0);
  const Clock::time_point began = Clock::now();
  const Clock::time_point deadline = from_now(time);
  const auto stop = [&] {
    return interrupted() || (deadline != kNever && Clock::now() > deadline);
  };
  defer_interrupts();
  for (Progress progress; mining.steps() < steps && !stop();) {
    const Watchdog watchdog(solver, time + overtime - (Clock::now() - began));
    mining.run_round(steps - mining.steps(), workers, stop);
    progress.show(best_so_far(options, mining),
                  options.steps ? static_cast<double>(mining.steps()) / static_cast<double>(steps)
                                : (Clock::now() - began) / time);
  }
  if (!mining.best_score()) {
    if (interrupted()) throw Interrupted{};
    throw Error(
        fmt::format("no instance was solved {}in time; choose smaller sizes, or raise "
                    "--seconds or --time-limit",
                    options.against.empty() ? "" : "by both solvers "));
  }
  output.write(options.puzzle->to_text(mining.best()));
  output.commit();
  note(best_so_far(options, mining));
}

/// Throws Error if a variant does not count its work. One that does may still need none for easy
/// instances, so it is tried on the search's own family and then on all the others.
void require_work(const AnyPuzzle& puzzle, const VariantInfo& variant, const MiningPlan& plan) {
  // A few instances will do, and a search that takes longer than this is doing work.
  constexpr std::size_t kTried = 4;
  constexpr Seconds kLongestTry{1};
  std::vector<Request> requests{plan.start};
  for (const FamilyInfo& family : puzzle.families()) requests.push_back({std::string(family.name)});
  for (const Request& request : requests) {
    const Instances instances =
        puzzle.generator(request, plan.patience)->make(0, kTried, Workers());
    const Watchdog watchdog(variant.name, kLongestTry);
    for (const Result& result :
         puzzle.solve(variant, instances, Workers(), {.deadline = from_now(kLongestTry)})) {
      if (result.work > 0 || !result.finished()) return;
    }
  }
  throw Error(
      fmt::format("the variant {} counts no work, so there is none to mine; try --goal time",
                  quote(variant.name)));
}

Status mine_answer_or_work(const MineOptions& options, const std::string& solver) {
  const AnyPuzzle& puzzle = *options.puzzle;
  MiningPlan plan = options.plan;
  plan.variant = puzzle.variant(solver);
  plan.goal = find_named(kGoals, options.goal, "goal").value;
  if (!options.against.empty()) plan.against = puzzle.variant(options.against);
  const std::unique_ptr<Mining> mining = puzzle.miner(plan);
  if (plan.goal == Goal::work) require_work(puzzle, plan.variant, plan);
  if (plan.against) require_work(puzzle, *plan.against, plan);
  Output output(options.output);
  search(options, solver, *mining, output);
  return Status::done;
}

/// Writes the instance on which a solver failed. A timeout is the slowest instance that the search
/// could find, and a wrong answer or a crash matters more than any time.
Status write_failure(const MineOptions& options, const SolverFailed& failed, Output& output) {
  output.write(options.puzzle->to_text(failed.instance));
  output.commit();
  if (failed.failure.out_of_time) {
    note(fmt::format("{} needs more than --time-limit ({}) for the instance that was written",
                     failed.solver, duration(options.time_limit)));
    return Status::done;
  }
  complain(fmt::format("{} fails on the instance that was written", failed.solver));
  for (const std::string& line : lines_of(failed.failure.message)) note(printable(line));
  return Status::failed;
}

Status mine_time(const MineOptions& options, const std::string& solver,
                 const std::vector<GivenProgram>& given) {
  const AnyPuzzle& puzzle = *options.puzzle;
  Output output(options.output, files_of(given));
  const Programs programs(puzzle, given, launchers_for(given, threads_for(options.threads)));
  const auto timed = [&](const std::string& name) {
    const Seconds limit(options.time_limit);
    const auto program = std::ranges::find(programs.all(), name, &OutsideProgram::name);
    if (program == programs.all().end()) return timed_variant(puzzle, puzzle.variant(name), limit);
    if (!program->failure.empty()) throw Error(name + ": " + program->failure);
    return timed_program(puzzle, *program, limit);
  };
  if (!options.against.empty() && given.size() == 1) {
    note(
        "a program's time includes its start-up and a variant's does not, so the ratio is most "
        "extreme on the easiest instances");
  }
  TimeMiner miner(puzzle, options.plan, timed(solver),
                  options.against.empty() ? std::nullopt : std::optional(timed(options.against)));
  try {
    search(options, solver, miner, output);
  } catch (const SolverFailed& failed) {
    return write_failure(options, failed, output);
  }
  if (const std::optional<std::int64_t> typical = miner.typical_score())
    note("for comparison, the median over unedited instances of the family was " +
         score_text(options, *typical));
  return Status::done;
}

Status run(const MineOptions& options) {
  const std::vector<GivenProgram> programs = programs_given(*options.puzzle, options.programs);
  refuse_conflicts(options, programs);
  const std::string solver = mined_solver(options, programs);
  return options.goal == "time" ? mine_time(options, solver, programs)
                                : mine_answer_or_work(options, solver);
}

Action define_mine(CLI::App& app, const Invocation& invocation) {
  constexpr std::size_t kMostKept = 1000;  // Mining for time times them all in every round.
  const auto to = std::make_shared<MineOptions>();
  add_puzzle(app, invocation, to->puzzle)->required();
  add_choice(app, "--goal", to->goal, names_in(kGoals) + Words{"time"}, "the score to maximise")
      ->required();
  add_variant(app, to->variant, "the solver to score");
  add_program_flags(app, to->programs);
  add_text(app, "--against", "V", to->against,
           "maximise the ratio to the work or time of this other variant or program");
  add_number<std::uint64_t>(
      app, "--steps", to->steps, 1, kAnyNumber,
      "stop after this many edits; the result is reproducible unless the goal is time");
  add_seconds(app, "--seconds", to->seconds, "stop after this long")->excludes("--steps");
  add_number<std::size_t>(app, "--count", to->plan.keep, 1, kMostKept,
                          "write one instance for each of the N best scores");
  add_family(app, to->plan.start);
  add_shard(app, to->plan.shard, "run the I-th of N independent searches");
  add_generation_limit(app, to->time_limit)
      ->description("the limit for generating one instance, and for timing one");
  add_threads(app, to->threads);
  add_output(app, to->output, "the best instances");
  add_parameters(app, invocation, to->plan.start.arguments);
  return [to] {
    to->plan.patience = Seconds(to->time_limit);
    return run(*to);
  };
}

}  // namespace

const Subcommand kMine{"mine",
                       "Adversarial search: find instances with the greatest answer, work or time",
                       "mine maze --goal answer --seconds 30 -o long.txt", define_mine};

}  // namespace puzzlebench
