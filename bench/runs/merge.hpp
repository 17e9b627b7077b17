#pragma once

#include <span>
#include <string>
#include <vector>

#include "puzzlebench/bench/runs/run.hpp"

// Putting the shards of a run back together.

namespace puzzlebench {

/// A run or a shard of one, and the file that it came from.
struct StoredRun {
  std::string path;
  Run run;
};

/// Reads each file. A folder stands for its .json files.
[[nodiscard]] std::vector<StoredRun> read_runs(std::span<const std::string> paths);

/// Returns the runs in order of date, with the shards of each command merged into one. A shard that
/// is missing or given twice is an Error that names it.
[[nodiscard]] std::vector<Run> merge_shards(std::span<const StoredRun> files);

/// How many of the files, from the first on, can belong to one run.
[[nodiscard]] std::size_t files_of_first_run(std::span<const StoredRun> files);

}  // namespace puzzlebench
