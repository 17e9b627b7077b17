#include "puzzlebench/bench/measure/slicing.hpp"

#include <algorithm>
#include <cmath>

#include "puzzlebench/generators/families/request.hpp"

namespace puzzlebench {
namespace {

/// The fewest whose median discards an interruption.
constexpr double kRounds = 3;

/// Discards two, where the whole data set fits so often.
constexpr double kAmpleRounds = 5;

/// A longer slice is always interrupted, so its time is better spent on other instances.
constexpr double kLongSlice = 0.02;

/// At this precision, the error of a sample matters more than interruptions do.
constexpr double kCoarse = 0.03;

/// Enough for a narrow interval.
constexpr double kBlocks = 16;

/// The longest that a block should keep others waiting.
constexpr double kLongBlock = 2;

/// Blocks of a quick data set get more rounds up to this long, so that they are not too many.
constexpr double kShortBlock = 0.1;

std::uint64_t whole(double value) {
  return static_cast<std::uint64_t>(std::clamp(value, 1.0, 1e9));
}

/// `affordable` is how many instances a block has time for, in all its rounds.
double rounds_for(double all, double slice, double affordable, const SliceNeeds& needs,
                  const TimeShare& time) {
  const bool breadth_first = time.precision >= kCoarse && time.seconds < all * needs.total_seconds;
  if (breadth_first || slice * needs.instance_seconds >= kLongSlice || affordable < kRounds * slice)
    return 1;
  return kAmpleRounds * all <= affordable ? kAmpleRounds : kRounds;
}

/// If `needs` has a file size, each of the `instances` here is a whole file.
Cut cut_into_slices(std::uint64_t instances, const SliceNeeds& needs, const TimeShare& time) {
  const bool files = needs.file_size > 0;
  const auto all = static_cast<double>(instances);
  const auto fewest = static_cast<double>(std::min(needs.fewest, instances));
  const double slice = files ? 1 : std::clamp(kSliceSeconds / needs.instance_seconds, fewest, all);

  const double block =
      time.blocks > 0 ? time.seconds / time.blocks : std::min(time.seconds / kBlocks, kLongBlock);
  const double affordable =
      std::max(block / needs.total_seconds, time.min_time / needs.instance_seconds);
  const double rounds = rounds_for(all, slice, affordable, needs, time);

  double part = std::max(affordable / rounds, fewest);
  if (time.sample > 0 && part < all) part = static_cast<double>(time.sample);
  Cut cut{.parts = std::min(whole(std::round(all / part)), whole(all / std::min(part, fewest)))};
  part = std::ceil(all / static_cast<double>(cut.parts));
  cut.slices = whole(part / slice);

  double pass = part * needs.instance_seconds;
  if (!files) cut.iterations = whole(kSliceSeconds / pass);
  pass *= static_cast<double>(cut.iterations);
  const double round = pass * needs.total_seconds / needs.instance_seconds;
  const double filling = time.blocks > 0 ? 0 : std::min(block, kShortBlock) / round;
  cut.rounds = whole(std::max({rounds, filling, std::ceil(time.min_time / pass)}));
  return cut;
}

}  // namespace

Cut choose_cut(std::uint64_t instances, const SliceNeeds& needs, const TimeShare& time) {
  const std::uint64_t size = needs.file_size;
  if (size == 0) return cut_into_slices(instances, needs, time);
  const auto cases = static_cast<double>(size);
  TimeShare for_files = time;
  for_files.sample = units_in(time.sample, size);
  Cut cut = cut_into_slices(units_in(instances, size),
                            {cases * needs.instance_seconds, cases * needs.total_seconds, 1, size},
                            for_files);
  cut.unit = size;
  return cut;
}

Segment piece_of(std::uint64_t total, std::uint64_t index, std::uint64_t pieces) {
  const Shard shard{index + 1, pieces};
  return {shard.begin(total), shard.end(total) - shard.begin(total)};
}

Segment piece_of(std::uint64_t total, std::uint64_t index, std::uint64_t pieces,
                 std::uint64_t unit) {
  const Segment units = piece_of(units_in(total, unit), index, pieces);
  return {units.first * unit, std::min(units.count * unit, total - units.first * unit)};
}

}  // namespace puzzlebench
