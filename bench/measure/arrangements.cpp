#include "puzzlebench/bench/measure/arrangements.hpp"

#include <algorithm>
#include <set>

#include "puzzlebench/core/support/error.hpp"

namespace puzzlebench {
namespace {

std::set<int> default_thread_counts(const Machine& machine) {
  std::set<int> counts{machine.usable_cores};
  for (int threads = 2; threads < machine.usable_cores; threads *= 2) counts.insert(threads);
  const int physical = machine.topology.count(&LogicalCpu::core);
  if (physical > 1 && physical < machine.usable_cores) counts.insert(physical);
  return counts;
}

std::vector<Chunking> chunkings_of(const ScalingOptions& options) {
  std::vector<Partitioner> partitioners;
  partitioners.reserve(options.partitioners.size());
  for (const std::string& name : options.partitioners) {
    partitioners.push_back(find_named(kPartitioners, name, "partitioner").value);
  }
  if (partitioners.empty()) partitioners.push_back(Chunking{}.partitioner);
  std::set<std::size_t> grains(options.grains.begin(), options.grains.end());
  if (grains.empty()) grains.insert(Chunking{}.grain);
  std::vector<Chunking> chunkings;
  for (const Partitioner partitioner : partitioners) {
    for (const std::size_t grain : grains) chunkings.push_back({grain, partitioner});
  }
  return chunkings;
}

}  // namespace

bool ScalingOptions::is_serial() const {
  return std::ranges::count(splits, "serial") == std::ssize(splits);
}

std::vector<int> thread_counts(const ScalingOptions& options, const Machine& machine) {
  if (options.is_serial()) return {};
  std::set<int> counts(options.threads.begin(), options.threads.end());
  if (counts.empty()) counts = default_thread_counts(machine);
  return {counts.begin(), counts.end()};
}

void refuse_unused_settings(const ScalingOptions& options) {
  const auto has = [&](const char* split) { return std::ranges::count(options.splits, split) > 0; };
  const auto require = [](bool given, const std::string& flag, bool heeded, const char* splits) {
    if (given && !heeded) throw Error(flag + " applies only with --split " + splits);
  };
  const bool loops = has("instances") || has("search");
  const bool parallel = !options.is_serial();
  require(!options.threads.empty(), "--threads", parallel, "instances, search or auto");
  require(options.weak, "--weak", parallel, "instances, search or auto");
  require(!options.grains.empty(), "--grain", loops, "instances or search");
  require(!options.partitioners.empty(), "--partitioner", loops, "instances or search");
  require(options.split_depth > 0, "--split-depth", has("search") || has("auto"), "search or auto");
}

std::vector<Arrangement> arrangements_of(const ScalingOptions& options, const Machine& machine) {
  std::vector<Arrangement> arrangements;
  for (const std::string& split : options.splits) {
    const Schedule schedule = find_named(kSchedules, split, "schedule").value;
    if (schedule == Schedule::serial) continue;
    const int depth = schedule == Schedule::instances ? 0 : options.split_depth;
    for (const Chunking chunking : chunkings_of(options)) {
      const Scheduling scheduling{schedule, schedule == Schedule::automatic ? Chunking{} : chunking,
                                  depth, options.weak};
      for (const int threads : thread_counts(options, machine)) {
        const Arrangement one{scheduling, threads};
        if (std::ranges::count(arrangements, one) == 0) arrangements.push_back(one);
      }
    }
  }
  return arrangements;
}

}  // namespace puzzlebench
