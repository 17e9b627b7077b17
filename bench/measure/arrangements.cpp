#include "puzzlebench/bench/measure/arrangements.hpp"

#include <algorithm>
#include <set>

#include "puzzlebench/core/support/error.hpp"

namespace puzzlebench {
namespace {

std::set<int> thread_counts(const ScalingOptions& options) {
  if (!options.threads.empty()) return {options.threads.begin(), options.threads.end()};
  std::set<int> counts{usable_cores()};
  for (int threads = 2; threads < usable_cores(); threads *= 2) counts.insert(threads);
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

void refuse_unheeded(const ScalingOptions& options) {
  const auto has = [&](const char* split) { return std::ranges::count(options.splits, split) > 0; };
  const auto require = [](bool given, const std::string& flag, bool heeded, const char* splits) {
    if (given && !heeded) throw Error(flag + " applies only with --split " + splits);
  };
  const bool loops = has("instances") || has("search");
  const bool parallel = loops || has("auto");
  require(!options.threads.empty(), "--threads", parallel, "instances, search or auto");
  require(options.weak, "--weak", parallel, "instances, search or auto");
  require(!options.grains.empty(), "--grain", loops, "instances or search");
  require(!options.partitioners.empty(), "--partitioner", loops, "instances or search");
  require(options.split_depth > 0, "--split-depth", has("search") || has("auto"), "search or auto");
}

}  // namespace

std::vector<Arrangement> arrangements_of(const ScalingOptions& options) {
  refuse_unheeded(options);
  std::vector<Arrangement> arrangements;
  for (const std::string& split : options.splits) {
    const Schedule schedule = find_named(kSchedules, split, "schedule").value;
    if (schedule == Schedule::serial) continue;
    const int depth = schedule == Schedule::instances ? 0 : options.split_depth;
    for (const Chunking chunking : chunkings_of(options)) {
      for (const int threads : thread_counts(options)) {
        const Arrangement one{schedule, threads,
                              schedule == Schedule::automatic ? Chunking{} : chunking, depth,
                              options.weak};
        if (std::ranges::count(arrangements, one) == 0) arrangements.push_back(one);
      }
    }
  }
  return arrangements;
}

Solver variant_solver(const AnyPuzzle& puzzle, const VariantInfo& variant,
                      const DatasetInfo& dataset, const Instances& instances,
                      const std::vector<Arrangement>& arrangements) {
  Solver solver{variant_contender(puzzle, variant, dataset, {})};
  std::set<Schedule> recorded;
  for (const Arrangement& one : arrangements) {
    if (one.split_depth > 0 && !variant.takes_split_depth) continue;
    Contender& added =
        solver.parallel.emplace_back(variant_contender(puzzle, variant, dataset, one));
    const bool most =
        one.threads == std::ranges::max(arrangements, {}, &Arrangement::threads).threads;
    if (most && !one.weak && recorded.insert(one.schedule).second) {
      add_recording(added, puzzle, variant, instances, one);
    }
  }
  return solver;
}

}  // namespace puzzlebench
