#include "puzzlebench/bench/runs/merge.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <filesystem>
#include <set>

#include "puzzlebench/bench/runs/failures.hpp"
#include "puzzlebench/bench/runs/run_file.hpp"
#include "puzzlebench/bench/terminal/folder.hpp"
#include "puzzlebench/core/support/error.hpp"
#include "puzzlebench/core/text/unicode.hpp"

namespace puzzlebench {
namespace {

/// The files of one command, by the index of their shard.
using Shards = std::map<std::uint64_t, const StoredRun*>;

bool is_shard(const Run& run) { return run.shards.size() == 1; }
const ShardInfo& shard_of(const Run& run) { return run.shards.front(); }

/// Why two shards cannot belong to one run. The text is empty if they can.
std::string why_apart(const Run& one, const Run& other) {
  if (one.command != other.command) {
    return fmt::format("different commands ({}; {})", printable(one.command),
                       printable(other.command));
  }
  if (shard_of(one).count != shard_of(other).count) return "different numbers of shards";
  if (one.machine.commit != other.machine.commit) return "different commits";
  if (!std::ranges::equal(one.programs, other.programs, {}, &ProgramInfo::name, &ProgramInfo::name))
    return "different programs";
  return {};
}

void require_every_shard(const Shards& shards, std::span<const Shards> groups) {
  constexpr std::size_t kMostNamed = 20;  // A longer list would bury the message.
  const StoredRun& file = *shards.begin()->second;
  const std::uint64_t count = shard_of(file.run).count;
  if (shards.size() == count) return;
  std::vector<std::string> missing;
  for (std::uint64_t index = 1; index <= count && missing.size() < kMostNamed; ++index) {
    if (!shards.contains(index)) missing.push_back(fmt::format("{}/{}", index, count));
  }
  if (shards.size() + missing.size() < count) missing.emplace_back("and more");
  std::string message =
      fmt::format("{} is one shard of a run, of which {} missing: {}", printable(file.path),
                  missing.size() == 1 ? "this is" : "these are", fmt::join(missing, ", "));
  if (groups.size() > 1) {
    const StoredRun& other = *groups[&shards == groups.data() ? 1 : 0].begin()->second;
    message += fmt::format(". {} is not one of them: they are of {}", printable(other.path),
                           why_apart(file.run, other.run));
  }
  throw Error(message);
}

Run joined(const Shards& shards) {
  Run whole = shards.begin()->second->run;
  whole.shards.clear();
  whole.series.clear();
  whole.datasets.clear();
  whole.spent = 0;
  std::size_t most_datasets = 0;
  for (const auto& [index, file] : shards) {
    const Run& run = file->run;
    whole.shards.push_back(shard_of(run));
    whole.series.insert(whole.series.end(), run.series.begin(), run.series.end());
    whole.complete = whole.complete && run.complete;
    whole.spent += run.spent;
    whole.machine.other_load = std::max(whole.machine.other_load, run.machine.other_load);
    most_datasets = std::max(most_datasets, run.datasets.size());
  }
  // The data sets were dealt to the shards in turn.
  for (std::size_t turn = 0; turn < most_datasets; ++turn) {
    for (const auto& [index, file] : shards) {
      if (turn < file->run.datasets.size()) whole.datasets.push_back(file->run.datasets[turn]);
    }
  }
  disqualify_wrong_solvers(whole);
  return whole;
}

}  // namespace

std::vector<StoredRun> read_runs(std::span<const std::string> paths) {
  std::vector<StoredRun> files;
  for (const std::string& path : paths) {
    std::error_code ignored;
    const Words names =
        std::filesystem::is_directory(path, ignored) ? files_in(path, {".json"}) : Words{path};
    for (const std::string& name : names) files.push_back({name, read_run(name)});
  }
  return files;
}

std::vector<Run> merge_shards(std::span<const StoredRun> files) {
  std::vector<Run> runs;
  std::vector<Shards> groups;
  for (const StoredRun& file : files) {
    if (!is_shard(file.run)) {
      runs.push_back(file.run);
      continue;
    }
    auto group = std::ranges::find_if(groups, [&](const Shards& shards) {
      return why_apart(shards.begin()->second->run, file.run).empty();
    });
    if (group == groups.end()) group = groups.emplace(group);
    const ShardInfo& shard = shard_of(file.run);
    if (const auto [earlier, added] = group->try_emplace(shard.index, &file); !added) {
      throw Error(fmt::format("shard {}/{} is given twice: as {} and as {}", shard.index,
                              shard.count, printable(earlier->second->path), printable(file.path)));
    }
  }
  for (const Shards& shards : groups) {
    require_every_shard(shards, groups);
    runs.push_back(joined(shards));
  }
  std::ranges::stable_sort(runs, {}, [](const Run& run) { return run.machine.date; });
  return runs;
}

std::size_t files_of_first_run(std::span<const StoredRun> files) {
  const Run& first = files.front().run;
  if (!is_shard(first)) return 1;
  std::set<std::uint64_t> seen;
  const auto belongs = [&](const StoredRun& file) {
    return is_shard(file.run) && why_apart(first, file.run).empty() &&
           seen.insert(shard_of(file.run).index).second;
  };
  return std::ranges::find_if_not(files, belongs) - files.begin();
}

}  // namespace puzzlebench
