#include <fmt/format.h>

#include "puzzlebench/bench/commands/flags.hpp"
#include "puzzlebench/bench/terminal/figures.hpp"
#include "puzzlebench/bench/terminal/output.hpp"
#include "puzzlebench/bench/terminal/terminal.hpp"
#include "puzzlebench/bench/terminal/watchdog.hpp"

namespace puzzlebench {
namespace {

struct MineOptions {
  const AnyPuzzle* puzzle = nullptr;
  std::string goal;
  std::string variant;
  Request start;
  std::optional<std::uint64_t> steps;
  double seconds = 10;
  std::uint64_t count = 1;
  Shard shard;
  double time_limit = 10;
  int threads = kAllCores;
  std::string output;
};

std::string best_so_far(const Mining& mining, const MiningPlan& plan) {
  const std::optional<std::int64_t> score = mining.best_score();
  if (!score) return "nothing yet";
  return fmt::format("{} after {}",
                     plan.goal == Goal::answer
                         ? fmt::format("best answer {}", *score)
                         : fmt::format("most work {} {}", grouped(*score), plan.variant.work_unit),
                     counted(mining.steps(), "step"));
}

Status run(const MineOptions& options) {
  const AnyPuzzle& puzzle = *options.puzzle;
  const MiningPlan plan{.start = options.start,
                        .patience = Seconds(options.time_limit),
                        .variant = puzzle.variant(options.variant),
                        .goal = find_named(kGoals, options.goal, "goal").value,
                        .shard = options.shard,
                        .keep = options.count};
  const std::unique_ptr<Mining> mining = puzzle.miner(plan);
  for (const std::string& warning : mining->warnings()) warn(warning);
  Output output(options.output);
  const Workers workers = workers_for(options.threads);

  const std::uint64_t steps = options.steps.value_or(kAnyNumber);
  const Seconds time = options.steps ? kUnlimited : Seconds(options.seconds);
  const Clock::time_point began = Clock::now();
  const Clock::time_point deadline = from_now(time);
  const auto stop = [&] {
    return interrupted() || (deadline != kNever && Clock::now() > deadline);
  };
  defer_interrupts();
  for (Progress progress; mining->steps() < steps && !stop();) {
    const Watchdog watchdog(plan.variant.name, time - (Clock::now() - began));
    mining->run_round(steps - mining->steps(), workers, stop);
    progress.show(best_so_far(*mining, plan),
                  options.steps ? static_cast<double>(mining->steps()) / static_cast<double>(steps)
                                : (Clock::now() - began) / time);
  }
  if (!mining->best_score()) {
    if (interrupted()) throw Interrupted{};
    throw Error("no instance was solved in the time; choose smaller sizes or more --seconds");
  }
  output.write(puzzle.to_text(mining->best()));
  output.commit();
  note(best_so_far(*mining, plan));
  return Status::done;
}

Action define_mine(CLI::App& app, const Invocation& invocation) {
  const auto to = std::make_shared<MineOptions>();
  add_puzzle(app, invocation, to->puzzle)->required();
  add_choice(app, "--goal", to->goal, names_in(kGoals), "what to make large")->required();
  add_variant(app, to->variant, "the solver whose answer or work is the score");
  add_number<std::uint64_t>(app, "--steps", to->steps, 1, kAnyNumber,
                            "try this many edits, reproducibly");
  add_seconds(app, "--seconds", to->seconds, "or search for this long")->excludes("--steps");
  add_number<std::uint64_t>(app, "--count", to->count, 1, 1000,
                            "keep an instance at each of N best scores");
  add_family(app, to->start);
  add_shard(app, to->shard, "be the I-th of N independent searches");
  add_patience(app, to->time_limit);
  add_threads(app, to->threads);
  add_output(app, to->output, "the best");
  add_parameters(app, invocation, to->start.arguments);
  return [to] { return run(*to); };
}

}  // namespace

const Subcommand kMine{"mine", "Search for the largest answer or the most work",
                       "mine maze --goal answer --seconds 30 -o long.txt", define_mine};

}  // namespace puzzlebench
