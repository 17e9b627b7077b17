#include "puzzlebench/bench/measure/batch_size.hpp"

#include <algorithm>
#include <bit>

namespace puzzlebench {
namespace {

/// The instrumented passes over a batch take about as long as this many rounds.
constexpr double kUntimedRounds = 0.5;

/// A sample leaves time for this many rounds, which give a useful interval.
constexpr double kUsualRounds = 12;

/// A sample leaves time for only this many rounds, if the threads would otherwise lack instances.
constexpr double kScarceRounds = 6;

/// A round's timings have a least length, so a smaller batch than fills this would save no time.
constexpr double kShortestRound = 0.03;

/// What the control leaves of a round's time. It takes at most half: see Round.
double time_for_batch(double round, const RoundCost& cost) {
  return std::max({round - cost.control_seconds, round / 2, kShortestRound});
}

/// A sample's size is a power of two, so that runs of about the same speed take the same sample and
/// can be compared.
std::uint64_t sample_size(const RoundCost& cost, const Budget& budget) {
  constexpr double kLargest = 0x1p60;  // It keeps the conversion defined.
  const auto affordable = [&](double rounds) {
    if (budget.repetitions > 0)
      rounds = std::max(budget.repetitions + kUntimedRounds, kScarceRounds);
    const double instances = time_for_batch(budget.seconds / rounds, cost) / cost.instance_seconds;
    return std::bit_floor(static_cast<std::uint64_t>(std::clamp(instances, 1.0, kLargest)));
  };
  if (budget.sample > 0) return budget.sample;
  return std::clamp(std::bit_ceil(cost.enough), affordable(kUsualRounds),
                    affordable(kScarceRounds));
}

}  // namespace

double longest_round(const Budget& budget) {
  const double rounds = budget.repetitions > 0 ? budget.repetitions : to_double(kEnoughRepetitions);
  return std::max(budget.seconds / (rounds + kUntimedRounds), 2 * kShortestRound);
}

std::uint64_t batch_size(std::uint64_t instances, const RoundCost& cost, const Budget& budget) {
  const double whole = to_double(instances) * cost.optimistic_seconds;
  if (whole <= time_for_batch(longest_round(budget), cost)) return instances;
  return std::min(sample_size(cost, budget), instances);
}

// The prediction has been wrong once, so the batch also shrinks by a fixed factor.
std::uint64_t smaller_batch_size(std::uint64_t failed, const RoundCost& cost,
                                 const Budget& budget) {
  constexpr std::uint64_t kShrink = 4;
  if (budget.sample > 0) return budget.sample;
  return std::clamp<std::uint64_t>(std::bit_floor(failed / kShrink), 1, sample_size(cost, budget));
}

}  // namespace puzzlebench
