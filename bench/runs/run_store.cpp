#include "puzzlebench/bench/runs/run_store.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <utility>

#include "puzzlebench/bench/runs/run_file.hpp"
#include "puzzlebench/bench/terminal/terminal.hpp"
#include "puzzlebench/core/support/error.hpp"
#include "puzzlebench/core/text/unicode.hpp"

namespace puzzlebench {
namespace {

namespace fs = std::filesystem;

constexpr const char* kPartial = ".partial";

/// Checkpoints are this many times as far apart as the last one took, so they cost 2% of a run.
constexpr int kCheckpointSpacing = 50;

bool is_file(const std::string& path) {
  std::error_code ignored;
  return fs::is_regular_file(path, ignored);
}

void write(Output& output, const Run& run) {
  output.write(to_json(run));
  output.commit();
}

std::pair<std::uint64_t, std::uint64_t> index_and_count(const Run& run) {
  if (run.shards.empty()) return {};
  return {run.shards.front().index, run.shards.front().count};
}

}  // namespace

std::vector<std::string> update_programs(Run& run, const std::vector<ProgramInfo>& programs) {
  std::vector<std::string> changed;
  for (const ProgramInfo& program : programs) {
    if (std::ranges::count(run.programs, program) == 0) changed.push_back(program.name);
  }
  run.programs = programs;
  if (changed.empty() || run.datasets.empty()) return {};
  const auto has_changed = [&](const std::string& name) {
    return std::ranges::count(changed, name) > 0;
  };
  std::erase_if(run.series, [&](const Series& series) {
    const std::optional<Failure>& failure = series.failure;
    return !failure || failure->is_undecided() || has_changed(series.key.solver);
  });
  for (DatasetInfo& dataset : run.datasets) std::erase_if(dataset.left_out, has_changed);
  run.complete = false;
  run.spent = 0;
  return changed;
}

RunStore::RunStore(std::string path, Words inputs)
    : path_(std::move(path)), inputs_(std::move(inputs)) {
  if (path_.empty() || !output_.emplace(path_, inputs_).is_file()) return;
  checkpoint_ = is_file(path_) ? path_ + kPartial : path_;
}

Run RunStore::resume(const Run& fresh) {
  if (checkpoint_.empty()) throw Error("--resume needs the file of the run, as -o FILE");
  if (!is_file(checkpoint_)) checkpoint_ = path_;
  if (!is_file(checkpoint_)) {
    note(printable(path_) + " does not exist yet, so the run starts from the beginning");
    return fresh;
  }
  Run run = read_run(checkpoint_);
  const auto refuse_if = [&](bool differs, std::string_view what) {
    if (!differs) return;
    throw Error(fmt::format("cannot resume {}: it was made {}; start again without --resume",
                            printable(checkpoint_), what));
  };
  const Machine& then = run.machine;
  const Machine& now = fresh.machine;
  refuse_if(then.program_sha256 != now.program_sha256 || then.commit != now.commit,
            "by a different build, of commit " + quote(then.commit));
  refuse_if(
      then.cpu != now.cpu || then.target != now.target || then.usable_cores != now.usable_cores,
      "on a different machine or instruction set");
  refuse_if(run.command != fresh.command,
            "by a different command (" + printable(run.command) + ")");
  refuse_if(index_and_count(run) != index_and_count(fresh), "for a different shard");
  if (!run.complete) run.machine.other_load = std::max(then.other_load, now.other_load);
  return run;
}

void RunStore::save_checkpoint(const Run& run) {
  const Clock::time_point start = Clock::now();
  if (output_ && checkpoint_ == path_) {
    write(*output_, run);
    output_.emplace(path_, inputs_);
  } else {
    Output partial(checkpoint_, inputs_);
    write(partial, run);
  }
  next_ = start + kCheckpointSpacing * (Clock::now() - start);
}

void RunStore::save(const Run& run) {
  if (!run.complete && !checkpoint_.empty()) return save_checkpoint(run);
  if (output_) write(*output_, run);
  if (std::error_code ignored; !checkpoint_.empty()) fs::remove(path_ + kPartial, ignored);
}

}  // namespace puzzlebench
