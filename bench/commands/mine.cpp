#include <fmt/format.h>

#include <limits>

#include "puzzlebench/bench/commands/commands.hpp"
#include "puzzlebench/bench/terminal/figures.hpp"
#include "puzzlebench/bench/terminal/output.hpp"
#include "puzzlebench/bench/terminal/terminal.hpp"
#include "puzzlebench/generators/mining/miner.hpp"

namespace puzzlebench {
namespace {

constexpr double kDefaultSeconds = 10;

template <Puzzle P>
void mine(const MineOptions& options, const Catalog& catalog) {
  const Goal goal = find_named(kGoals, options.goal, "goal").value;
  const Variant<P>& variant = catalog.find<P>(options.variant);
  const Generator<P> start(options.start, Seconds(options.time_limit));
  Output output(options.output);
  const Workers workers = Workers::of(threads_for(options.threads));
  Miner<P> miner(start, variant, goal, options.start.seed, options.shard, options.count);

  const std::uint64_t steps = options.steps.value_or(std::numeric_limits<std::uint64_t>::max());
  const Seconds time =
      options.steps ? kUnlimited : Seconds(options.seconds.value_or(kDefaultSeconds));
  const Clock::time_point began = Clock::now();
  const Clock::time_point deadline = from_now(time);
  const auto stop = [&] {
    return interrupted() || (deadline != kNever && Clock::now() > deadline);
  };
  const auto describe = [&] {
    if (miner.best().empty()) return std::string("nothing yet");
    const std::int64_t score = miner.best().begin()->first;
    return fmt::format("{} after {}",
                       goal == Goal::answer
                           ? fmt::format("best answer {}", score)
                           : fmt::format("most work {} {}", grouped(score), variant.work_unit),
                       counted(miner.steps(), "step"));
  };

  defer_interrupts();
  for (Progress progress; miner.steps() < steps && !stop();) {
    miner.run_round(steps - miner.steps(), workers, stop);
    progress.show(describe(), options.steps
                                  ? static_cast<double>(miner.steps()) / static_cast<double>(steps)
                                  : (Clock::now() - began) / time);
  }
  if (miner.best().empty()) {
    if (interrupted()) throw Interrupted{};
    throw Error("no instance was solved in the time; choose smaller sizes or more --seconds");
  }

  std::vector<InstanceOf<P>> instances;
  for (const auto& [score, instance] : miner.best()) instances.push_back(instance);
  output.write(to_text<P>(instances));
  output.commit();
  note(describe());
}

}  // namespace

Status run(const MineOptions& options, const Invocation& invocation) {
  if (options.steps && options.seconds) throw Error("give --steps or --seconds, not both");
  return with_puzzle(options.puzzle, [&]<Puzzle P>(P) {
    mine<P>(options, invocation.catalog);
    return Status::done;
  });
}

}  // namespace puzzlebench
