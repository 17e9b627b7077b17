#include "puzzlebench/bench/measure/block.hpp"

#include <algorithm>
#include <cmath>

#include "puzzlebench/bench/measure/paired.hpp"
#include "puzzlebench/generators/families/random.hpp"

namespace puzzlebench {
namespace {

/// An entrant during a block. Its vectors go by slice.
struct Member {
  const Entrant* entrant;
  PartResult* tally;
  std::vector<std::unique_ptr<Pass>> passes{};
  SliceTimes seconds{};
  SliceTimes cpu_seconds{};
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
  const Selection part = workload.select(piece_of(workload.size(), block % cut.parts, cut.parts));
  const std::uint64_t slices = std::min<std::uint64_t>(cut.slices, part.places.size());
  Group group{cut};
  for (std::uint64_t slice = 0; slice < slices; ++slice) {
    group.slices.push_back(part.slice(piece_of(part.places.size(), slice, slices)));
  }
  return group;
}

void join(Group& group, const Entrant& entrant, PartResult& tally, const Workers& workers) {
  Member& member = group.members.emplace_back(Member{&entrant, &tally});
  for (const Selection& slice : group.slices) {
    member.passes.push_back((*entrant.prepare)(slice.instances, workers));
    tally.instances += slice.places.size();
  }
  tally.slices = group.slices.size();
  member.seconds.resize(tally.slices);
  member.cpu_seconds.resize(tally.slices);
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

/// An odd number of changes in a round brings each slice to the other core in the next.
bool changes_core(std::size_t turn, std::size_t in_round) {
  return in_round % 2 == 1 || turn % in_round != 0;
}

void take_turn(Member& member, const Turn& turn, Workload& workload, const Stopwatch& stopwatch) {
  const Entrant& entrant = *member.entrant;
  Pass& pass = *member.passes[turn.slice];
  pass.get_ready();
  const Timing timing = stopwatch.time(entrant.cut.iterations, [&] { pass.run(entrant.limit); });
  const PassResult result =
      checked_result(pass, turn.group->slices[turn.slice], entrant.solver, entrant.limit, workload);
  member.seconds[turn.slice].push_back(result.timing.value_or(timing).seconds * result.counted);
  member.cpu_seconds[turn.slice].push_back(result.timing.value_or(timing).cpu_seconds);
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
    tally.timing.seconds = paired_seconds(member.seconds, baseline->seconds);
    for (const auto& rounds : member.cpu_seconds) tally.timing.cpu_seconds += median(rounds);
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
                                   Workload& workload, const Workers& workers,
                                   const Stopwatch& stopwatch) {
  std::vector<PartResult> tallies(entrants.size());
  std::vector<Group> groups;
  for (std::size_t index = 0; const Entrant& entrant : entrants) {
    auto group = std::ranges::find(groups, entrant.cut, &Group::cut);
    if (group == groups.end()) group = groups.insert(group, cut_part(workload, entrant.cut, block));
    join(*group, entrant, tallies[index++], workers);
  }

  Random random(1, block);
  const std::vector<Turn> turns = turns_of(groups);
  for (std::size_t index = 0; const Turn& turn : turns) {
    if (workers.threads() > 1 && changes_core(index++, turns.size() / turn.group->cut.rounds))
      stopwatch.change_core();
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
