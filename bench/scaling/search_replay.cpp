#include "puzzlebench/bench/scaling/search_replay.hpp"

#include <cmath>
#include <vector>

#include "puzzlebench/bench/scaling/cutter.hpp"

namespace puzzlebench {
namespace {

constexpr std::size_t kFinest = kProjectedCores.size() - 1;

/// If the finest cut costs what the serial search does, then neither the bound nor the number of
/// tasks matters, and its graph serves for any number of cores.
bool is_affected(const TaskGraph& finest, std::uint64_t serial_work, Overheads overheads) {
  const auto serial = static_cast<double>(serial_work);
  return std::abs(finest.total(overheads) - serial) > 0.02 * serial;
}

}  // namespace

std::optional<SearchReplay::Times> SearchReplay::times_of(const Survey::Slice& slice,
                                                          Overheads overheads) {
  Times times{};
  const auto replay = [&](const TaskGraph& graph, std::size_t at) {
    times[at] += graph.replay(kProjectedCores[at], overheads);
  };
  std::vector<std::size_t> affected;
  const auto take_finest = [&](BatchUnit unit, const TaskGraph& graph) {
    replay(graph, kFinest);
    if (!unit.sweep && is_affected(graph, slice.costs[unit.first].work, overheads)) {
      return affected.push_back(unit.first);
    }
    for (std::size_t at = 0; at < kFinest; ++at) replay(graph, at);
  };
  if (!cut(slice.instances, slice.costs, kProjectedCores[kFinest], take_finest))
    return std::nullopt;

  affected_ += affected.size();
  for (const std::size_t index : affected) {
    for (std::size_t at = 0; at < kFinest; ++at) {
      const auto take = [&](BatchUnit unit, const TaskGraph& graph) {
        if (!unit.sweep) replay(graph, at);
      };
      if (!cut(slice.instances[index], {&slice.costs[index], 1}, kProjectedCores[at], take))
        return std::nullopt;
    }
  }
  return times;
}

bool SearchReplay::cut(const Instances& instances, std::span<const Survey::Cost> costs, int cores,
                       FunctionRef<void(BatchUnit, const TaskGraph&)> take) const {
  Observing cutting([&](BatchUnit unit, TaskRunner& runner, Observing::Body body) {
    Cutter cutter(runner, cores, costs[unit.first].work);
    body(cutter);
    take(unit, cutter.graph());
  });
  return !subject_.solve(instances, Workers(), cutting).empty();
}

}  // namespace puzzlebench
