#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "puzzlebench/generators/maze/parts.hpp"

// What each family cannot make, or not in the time that it is given.

namespace puzzlebench::maze {
namespace {

/// From this side and density on, one maze often takes longer than `seconds`, because each cell
/// that is opened must be tried against every stacking.
struct Slow {
  int side;
  int density;
  int seconds;
  std::string_view way_out;
};

constexpr std::string_view kWalled = "use the family 'walled', which needs no search";

// Each table lists its slowest case first.
constexpr std::array<Slow, 3> kSlowBlocked{
    {{8, 9000, 60, kWalled}, {8, 4000, 10, kWalled}, {7, 7000, 10, kWalled}}};
constexpr std::array<Slow, 1> kSlowCorridor{{{8, 3000, 10, "give --density 0.15 or less"}}};

/// `end` chooses the ends of the ranges: the least for every maze, and the greatest for some.
std::string too_slow(std::span<const Slow> table, const Demand& demand, int Range::* end) {
  for (const Slow& slow : table) {
    if (demand.settings[kSide].*end >= slow.side &&
        demand.settings[kDensity].*end >= slow.density &&
        demand.patience <= Seconds(slow.seconds)) {
      return fmt::format(
          "at side {} and a density of {}% or more, a maze often takes over {} s; {}, or raise "
          "--time-limit past that",
          slow.side, slow.density * 100 / kWhole, slow.seconds, slow.way_out);
    }
  }
  return {};
}

}  // namespace

std::string refuse_solvable(const Demand& demand) {
  return demand.answers.greatest == kNoSolution ? "each has a path" : "";
}

std::string refuse_walled(const Demand& demand) {
  return demand.answers.contains(kNoSolution) ? "" : "none has a path, so the answer is -1";
}

std::string refuse_blocked(const Demand& demand) {
  const std::string reason = refuse_walled(demand);
  return reason.empty() ? too_slow(kSlowBlocked, demand, &Range::least) : reason;
}

std::string refuse_trap(const Demand& demand) {
  constexpr int kLeast = 4;
  if (demand.settings[kSide].greatest < kLeast) {
    return "below side 4, every corridor can be stacked so that no step goes back";
  }
  const int direct = direct_length(std::max(demand.settings[kSide].least, kLeast));
  return demand.answers.greatest > direct
             ? ""
             : fmt::format("each has a path, and none of {} moves or fewer", direct);
}

std::string refuse_backward(const Demand& demand) {
  const std::string reason = refuse_trap(demand);
  return reason.empty() ? too_slow(kSlowCorridor, demand, &Range::least) : reason;
}

std::string refuse_needle(const Demand& demand) {
  if (demand.settings[kSide].greatest == kLeastSide) {
    return "at side 2, every corridor works in more than one stacking";
  }
  const std::string reason = refuse_solvable(demand);
  return reason.empty() ? too_slow(kSlowCorridor, demand, &Range::least) : reason;
}

std::string warn_of_blocked(const Demand& demand) {
  return too_slow(kSlowBlocked, demand, &Range::greatest);
}

std::string warn_of_corridors(const Demand& demand) {
  return too_slow(kSlowCorridor, demand, &Range::greatest);
}

}  // namespace puzzlebench::maze
