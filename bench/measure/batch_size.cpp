#include "puzzlebench/bench/measure/batch_size.hpp"

#include <algorithm>
#include <bit>

namespace puzzlebench {
namespace {

/// The untimed passes over a batch take about as long as this many rounds.
constexpr double kUntimedRounds = 0.5;

/// A sample leaves time for this many rounds, which give a useful interval.
constexpr double kUsualRounds = 12;

/// Or for only this many, if the threads would otherwise lack instances.
constexpr double kScarceRounds = 6;

/// A round's timings have a least length, so a smaller batch than fills this would save no time.
constexpr double kShortestRound = 0.03;

/// What is left of a round's time. The control gets at most half: see Round.
double time_for_batch(double round, const RoundCost& cost) {
  return std::max({round - cost.control_seconds, round / 2, kShortestRound});
}

/// A power of two, so that runs of about the same speed take the same sample and can be compared.
std::uint64_t sample_size(const RoundCost& cost, const TimeShare& time) {
  constexpr double kLargest = 0x1p60;
  const auto affordable = [&](double rounds) {
    if (time.blocks > 0) rounds = std::max(time.blocks + kUntimedRounds, kScarceRounds);
    const double instances = time_for_batch(time.seconds / rounds, cost) / cost.instance_seconds;
    return std::bit_floor(static_cast<std::uint64_t>(std::clamp(instances, 1.0, kLargest)));
  };
  if (time.sample > 0) return time.sample;
  return std::clamp(std::bit_ceil(cost.enough), affordable(kUsualRounds),
                    affordable(kScarceRounds));
}

}  // namespace

double longest_round(const TimeShare& time) {
  const double rounds = time.blocks > 0 ? time.blocks : static_cast<double>(kEnoughRepetitions);
  return std::max(time.seconds / (rounds + kUntimedRounds), 2 * kShortestRound);
}

std::uint64_t batch_size(std::uint64_t instances, const RoundCost& cost, const TimeShare& time) {
  const double whole = static_cast<double>(instances) * cost.optimistic_seconds;
  if (whole <= time_for_batch(longest_round(time), cost)) return instances;
  return std::min(sample_size(cost, time), instances);
}

// The prediction has been wrong once, so the batch also shrinks by a fixed factor.
std::uint64_t smaller_batch_size(std::uint64_t failed, const RoundCost& cost,
                                 const TimeShare& time) {
  constexpr std::uint64_t kShrink = 4;
  if (time.sample > 0) return time.sample;
  return std::clamp<std::uint64_t>(std::bit_floor(failed / kShrink), 1, sample_size(cost, time));
}

}  // namespace puzzlebench
