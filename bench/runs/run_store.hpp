#pragma once

#include <optional>
#include <string>

#include "puzzlebench/bench/runs/run.hpp"
#include "puzzlebench/bench/terminal/output.hpp"
#include "puzzlebench/bench/terminal/words.hpp"
#include "puzzlebench/core/support/clock.hpp"

namespace puzzlebench {

/// Brings a run up to date with the programs as they are now, and returns the names of those that
/// have changed or are new. Solvers are timed together, so if there are any, every timing is
/// dropped. The other solvers' failures stay, unless they are undecided.
std::vector<std::string> update_programs(Run& run, const std::vector<ProgramInfo>& programs);

/// Keeps a run on disk while it grows. If its path holds an earlier file, the run grows in
/// PATH.partial and replaces that file only when it is complete.
class RunStore {
 public:
  /// Opens the path, which must be none of `inputs`. An empty path stores nothing.
  RunStore(std::string path, Words inputs);

  /// Returns the stored run, or `fresh` if there is none. Throws Error if another command, build or
  /// machine made it.
  [[nodiscard]] Run resume(const Run& fresh);

  /// Whether it is time for a checkpoint.
  [[nodiscard]] bool due() const { return !checkpoint_.empty() && Clock::now() >= next_; }

  void save_checkpoint(const Run& run);

  /// Saves for the last time. An unfinished run goes to the checkpoint, if there is one.
  void save(const Run& run);

  /// The file that holds an unfinished run. The name is empty if nothing is stored.
  [[nodiscard]] const std::string& checkpoint() const { return checkpoint_; }

 private:
  std::string path_;
  Words inputs_;
  std::optional<Output> output_;
  std::string checkpoint_;
  Clock::time_point next_{};
};

}  // namespace puzzlebench
