#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <map>
#include <vector>

#include "puzzlebench/generators/families/generator.hpp"

namespace puzzlebench {

/// An adversarial search: seeded simulated annealing towards the largest answer or the most work.
///
/// A fixed number of walkers anneal independently, in rounds. After each round, a copy of the best
/// replaces the worst. Walkers interact only between rounds, so threads never change the result.
template <Puzzle P>
class Miner {
 public:
  /// This is fixed, so that the result does not depend on the threads. It also caps their use.
  static constexpr std::size_t kWalkers = 64;

  /// The walkers start from instances of `start`. Each shard has walkers of its own.
  Miner(const Generator<P>& start, const Variant<P>& variant, Goal goal, std::uint64_t seed,
        Shard shard, std::size_t keep)
      : start_(start), variant_(variant), goal_(goal), keep_(keep) {
    for (std::size_t index = 0; index < kWalkers; ++index) {
      const std::uint64_t stream = (shard.index - 1) * kWalkers + index;
      walkers_.push_back({.stream = stream, .random = Random(~seed, stream)});
    }
  }

  /// Makes the score of Goal::work a ratio to another variant's work, which counts as at least 1.
  /// Call it before the first round.
  void divide_by_work_of(const Variant<P>& other) { against_ = &other; }

  /// Runs one round, of at most `most` steps. Any thread may call `stop`, before each step and
  /// during a long one.
  void run_round(std::uint64_t most, const Workers& workers, FunctionRef<bool()> stop) {
    // Rounds start short, so that a slow variant also has results to show early on.
    const std::uint64_t total = std::min({most, kWalkers * kRound, std::max(steps_, kWalkers)});
    workers.for_each(kWalkers, [&](std::size_t index) {
      Stoppable runner(stop);
      const Shard own{index + 1, kWalkers};
      for (auto step = own.begin(total); step < own.end(total) && !stop(); ++step) {
        advance(walkers_[index], runner);
      }
    });
    for (Walker& walker : walkers_) {
      steps_ += std::exchange(walker.steps, 0);
      for (const auto& [score, instance] : std::exchange(walker.finds, {})) {
        note(best_, score, instance);
      }
    }
    const auto by_score = [](const Walker& walker) { return walker.now.score; };
    std::ranges::min_element(walkers_, {}, by_score)->now =
        std::ranges::max_element(walkers_, {}, by_score)->now;
  }

  [[nodiscard]] std::uint64_t steps() const { return steps_; }

  /// The first instance found at each of the `keep` best scores, best first.
  using Finds = std::map<std::int64_t, InstanceOf<P>, std::greater<>>;
  [[nodiscard]] const Finds& best() const { return best_; }

 private:
  /// Each walker's steps in a full round. They are many, so that threads seldom wait for each
  /// other.
  static constexpr std::uint64_t kRound = 1024;
  static constexpr std::int64_t kUnscored = -1'000'000;

  struct Walker {
    std::uint64_t stream;
    Random random;
    Scored<P> now{{}, kUnscored};
    std::uint64_t steps = 0;
    Finds finds{};
  };

  class Stoppable final : public TaskRunner {
   public:
    explicit Stoppable(FunctionRef<bool()> stop) : stop_(stop) {}
    [[nodiscard]] bool cancelled() const override { return stop_(); }

   private:
    FunctionRef<bool()> stop_;
  };

  [[nodiscard]] std::int64_t score_with(const Variant<P>& variant, const InstanceOf<P>& instance,
                                        TaskRunner& runner) const {
    const OutcomeOf<P> outcome = solve_on<P>(runner, variant, instance, Detail::answer);
    if (!outcome.proven || outcome.cut_off) return kUnscored;
    return goal_ == Goal::work ? static_cast<std::int64_t>(outcome.work) : outcome.answer;
  }

  void advance(Walker& walker, TaskRunner& runner) const {
    const auto score_of = [&](const InstanceOf<P>& instance) -> std::int64_t {
      const std::int64_t own = score_with(variant_, instance, runner);
      if (against_ == nullptr || own == kUnscored) return own;
      const std::int64_t other = score_with(*against_, instance, runner);
      if (other == kUnscored) return kUnscored;
      return std::llround(kScoreOfRatioOne * static_cast<double>(own) /
                          static_cast<double>(std::max<std::int64_t>(other, 1)));
    };
    if (walker.now.score == kUnscored) {
      const std::optional<InstanceOf<P>> first = start_.make_on(runner, walker.stream);
      if (!first) return;
      walker.now.instance = *first;
      walker.now.score = score_of(walker.now.instance);
    } else {
      // Work is compared by ratio, so its unit of loss is a fraction of the score. Answers are
      // compared by difference.
      constexpr std::int64_t kUnitsInScore = 16;
      const std::int64_t unit = goal_ == Goal::work ? 1 + walker.now.score / kUnitsInScore : 1;
      anneal<P>(walker.now, start_.settings(), walker.random, unit, score_of, start_.tools());
    }
    ++walker.steps;
    if (walker.now.score != kUnscored) note(walker.finds, walker.now.score, walker.now.instance);
  }

  void note(Finds& finds, std::int64_t score, const InstanceOf<P>& instance) const {
    if (finds.size() == keep_ && score <= finds.rbegin()->first) return;
    finds.try_emplace(score, instance);
    if (finds.size() > keep_) finds.erase(std::prev(finds.end()));
  }

  const Generator<P>& start_;
  const Variant<P>& variant_;
  const Variant<P>* against_ = nullptr;
  Goal goal_;
  std::size_t keep_;
  std::vector<Walker> walkers_;
  Finds best_;
  std::uint64_t steps_ = 0;
};

}  // namespace puzzlebench
