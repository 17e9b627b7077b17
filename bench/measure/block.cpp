#include "puzzlebench/bench/measure/block.hpp"

#include <algorithm>
#include <cmath>

#include "puzzlebench/bench/measure/paired.hpp"
#include "puzzlebench/bench/terminal/watchdog.hpp"
#include "puzzlebench/generators/families/random.hpp"

namespace puzzlebench {
namespace {

/// By slice, and then by round.
using SliceTimes = std::vector<std::vector<double>>;

/// An entrant during a block. Its vectors go by slice.
struct Member {
  const Entrant* entrant;
  PartResult* tally;
  std::vector<std::unique_ptr<Pass>> passes{};
  SliceTimes seconds{};
  SliceTimes utilisation{};  // CPU time over wall-clock time.
};

/// The entrants that share a cut.
struct Group {
  Cut cut;
  std::vector<Selection> slices{};
  std::vector<Member> members{};
};

/// One slice in one round.
struct Turn {
  double when;  // From 0 to 1.
  Group* group;
  std::size_t slice;
};

Group cut_part(const Workload& workload, const Cut& cut, std::uint64_t block) {
  const Selection part =
      workload.select(piece_of(workload.size(), block % cut.parts, cut.parts, cut.unit));
  const std::uint64_t slices = std::min(cut.slices, units_in(part.places.size(), cut.unit));
  Group group{cut};
  for (std::uint64_t slice = 0; slice < slices; ++slice) {
    group.slices.push_back(part.slice(piece_of(part.places.size(), slice, slices, cut.unit)));
  }
  return group;
}

void join(Group& group, const Entrant& entrant, PartResult& tally, const Workers& workers) {
  Member& member = group.members.emplace_back(Member{&entrant, &tally});
  for (const Selection& slice : group.slices) {
    member.passes.push_back((*entrant.prepare)(slice.instances, workers));
    tally.instances += slice.places.size();
  }
  member.seconds.resize(group.slices.size());
  member.utilisation.resize(group.slices.size());
}

std::vector<Turn> turns_of(std::vector<Group>& groups) {
  std::vector<Turn> turns;
  for (Group& group : groups) {
    const std::size_t count = group.cut.rounds * group.slices.size();
    for (std::size_t turn = 0; turn < count; ++turn) {
      const double when = (static_cast<double>(turn) + 0.5) / static_cast<double>(count);
      turns.push_back({when, &group, turn % group.slices.size()});
    }
  }
  std::ranges::stable_sort(turns, {}, &Turn::when);
  return turns;
}

Timing time_watched(Pass& pass, const Entrant& entrant, const Stopwatch& stopwatch) {
  const std::uint64_t iterations = entrant.cut.iterations;
  const Watchdog watchdog(entrant.series->key.solver,
                          static_cast<double>(iterations) * entrant.limit);
  return stopwatch.time(iterations, [&] { pass.run(entrant.limit); });
}

void take_turn(Member& member, const Turn& turn, Workload& workload, const Stopwatch& stopwatch) {
  const Entrant& entrant = *member.entrant;
  Pass& pass = *member.passes[turn.slice];
  const Timing timing = time_watched(pass, entrant, stopwatch);
  const PassResult result = checked_result(pass, turn.group->slices[turn.slice], *entrant.series,
                                           entrant.limit, workload);
  const Timing own = result.timing.value_or(timing);
  member.seconds[turn.slice].push_back(own.seconds);
  member.utilisation[turn.slice].push_back(own.cpu_seconds / own.seconds);
  member.tally->work += static_cast<double>(result.work());
  member.tally->peak_bytes = std::max(member.tally->peak_bytes, result.peak_bytes);
  member.tally->failure = result.failure;
}

void add_up(const Group& group) {
  const Member* baseline = nullptr;
  for (const Member& member : group.members) {
    PartResult& tally = *member.tally;
    if (tally.failure) continue;
    if (baseline == nullptr) baseline = &member;
    for (std::size_t slice = 0; slice < group.slices.size(); ++slice) {
      const double seconds = paired_seconds(member.seconds[slice], baseline->seconds[slice]);
      tally.timing.seconds += seconds;
      tally.timing.cpu_seconds += seconds * median(member.utilisation[slice]);
    }
    tally.timing.iterations = group.cut.rounds * group.cut.iterations;
    tally.work /= static_cast<double>(group.cut.rounds);
  }
}

}  // namespace

Repetition repetition_of(const PartResult& tally, double scale, const Cut& cut) {
  return {.timing = {tally.timing.seconds * scale, tally.timing.cpu_seconds * scale,
                     tally.timing.iterations},
          .work = static_cast<std::uint64_t>(std::round(tally.work * scale)),
          .sampled = cut.parts > 1 ? tally.instances : 0};
}

std::vector<PartResult> time_block(std::span<const Entrant> entrants, std::uint64_t block,
                                   Workload& workload, const Stopwatch& stopwatch) {
  const Workers workers;
  std::vector<PartResult> tallies(entrants.size());
  std::vector<Group> groups;
  for (std::size_t index = 0; const Entrant& entrant : entrants) {
    auto group = std::ranges::find(groups, entrant.cut, &Group::cut);
    if (group == groups.end()) group = groups.insert(group, cut_part(workload, entrant.cut, block));
    join(*group, entrant, tallies[index++], workers);
  }

  Random random(1, block);
  for (const Turn& turn : turns_of(groups)) {
    std::vector<Member*> order;
    for (Member& member : turn.group->members) {
      if (!member.tally->failure) order.push_back(&member);
    }
    random.shuffle(order);
    for (Member* member : order) take_turn(*member, turn, workload, stopwatch);
  }
  std::ranges::for_each(groups, add_up);
  return tallies;
}

}  // namespace puzzlebench
