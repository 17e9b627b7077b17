#include "puzzlebench/bench/measure/slicing.hpp"

#include <algorithm>
#include <cmath>

#include "puzzlebench/bench/measure/stopping_rule.hpp"
#include "puzzlebench/generators/families/request.hpp"

namespace puzzlebench {
namespace {

/// The median of three rounds over the slices discards one interruption, and that of five two.
constexpr double kRoundsInBlock = 3;
constexpr double kAmpleRoundsInBlock = 5;

/// A longer slice is always interrupted, so its time is better spent on other instances.
constexpr double kLongSlice = 0.02;

/// At this precision or a coarser one, sampling error matters more than interruptions do.
constexpr double kCoarsePrecision = 0.03;

/// A budget is planned for this many blocks, the fewest at which the stopping rule can end it.
constexpr double kPlannedBlocks = StoppingRule::kFewestRepetitions;

/// No block should keep the other comparisons waiting for longer.
constexpr double kLongestBlock = 2;

/// The blocks of a quick data set are filled up to this length, so that they are not too many.
constexpr double kShortestBlock = 0.1;

std::uint64_t at_least_one(double value) {
  constexpr double kLargest = 1e9;  // It keeps the conversion defined.
  return static_cast<std::uint64_t>(std::clamp(value, 1.0, kLargest));
}

/// `affordable` is how many instances a block has time for, in all its rounds.
double rounds_for(double all, double slice, double affordable, const SliceNeeds& needs,
                  const Budget& budget) {
  const bool coarse_sample =
      budget.precision >= kCoarsePrecision && budget.seconds < all * needs.total_seconds;
  const bool long_slice = slice * needs.instance_seconds >= kLongSlice;
  if (coarse_sample || long_slice || affordable < kRoundsInBlock * slice) return 1;
  return kAmpleRoundsInBlock * all <= affordable ? kAmpleRoundsInBlock : kRoundsInBlock;
}

/// If `needs` has a file size, each of the `instances` here is a whole file.
SlicePlan plan_for_units(std::uint64_t instances, const SliceNeeds& needs, const Budget& budget) {
  const bool files = needs.file_size > 0;
  const double all = to_double(instances);
  const double min_slice = to_double(std::min(needs.min_slice, instances));
  const double slice =
      files ? 1 : std::clamp(kSliceSeconds / needs.instance_seconds, min_slice, all);

  const double block = budget.repetitions > 0
                           ? budget.seconds / budget.repetitions
                           : std::min(budget.seconds / kPlannedBlocks, kLongestBlock);
  const double affordable =
      std::max(block / needs.total_seconds, budget.min_time / needs.instance_seconds);
  const double rounds = rounds_for(all, slice, affordable, needs, budget);

  double stratum = std::max(affordable / rounds, min_slice);
  if (budget.sample > 0 && stratum < all) stratum = to_double(budget.sample);
  SlicePlan plan{.strata = std::min(at_least_one(std::round(all / stratum)),
                                    at_least_one(all / std::min(stratum, min_slice)))};
  stratum = std::ceil(all / to_double(plan.strata));
  plan.slices = at_least_one(stratum / slice);

  double pass = stratum * needs.instance_seconds;
  if (!files) plan.iterations = at_least_one(kSliceSeconds / pass);
  pass *= to_double(plan.iterations);
  const double round = pass * needs.total_seconds / needs.instance_seconds;
  const double to_fill = budget.repetitions > 0 ? 0 : std::min(block, kShortestBlock) / round;
  plan.rounds = at_least_one(std::max({rounds, to_fill, std::ceil(budget.min_time / pass)}));
  return plan;
}

}  // namespace

SlicePlan plan_slices(std::uint64_t instances, const SliceNeeds& needs, const Budget& budget) {
  const std::uint64_t unit = std::max<std::uint64_t>(needs.file_size, 1);
  SliceNeeds for_units = needs;
  for_units.instance_seconds *= to_double(unit);
  for_units.total_seconds *= to_double(unit);
  Budget in_units = budget;
  in_units.sample = units_in(budget.sample, unit);
  SlicePlan plan = plan_for_units(units_in(instances, unit), for_units, in_units);
  plan.unit = unit;
  return plan;
}

Segment piece_of(std::uint64_t total, std::uint64_t index, std::uint64_t pieces,
                 std::uint64_t unit) {
  const Shard shard{index + 1, pieces};
  const std::uint64_t first = shard.begin(units_in(total, unit)) * unit;
  return {first, std::min(shard.end(units_in(total, unit)) * unit, total) - first};
}

}  // namespace puzzlebench
