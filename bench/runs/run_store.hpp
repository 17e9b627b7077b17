#pragma once

#include <string>

#include "puzzlebench/bench/runs/run.hpp"
#include "puzzlebench/bench/terminal/words.hpp"

namespace puzzlebench {

/// Keeps a run on disk while it grows. If its path holds an earlier file, the run grows in
/// PATH.partial and replaces that file only when it is complete.
class RunStore {
 public:
  /// Checks that the path can be written. An empty one stores nothing.
  RunStore(std::string path, const Words& inputs);

  /// What is stored, as a start for `fresh`. Throws Error if another command, build or machine made
  /// it.
  [[nodiscard]] Run resume(const Run& fresh);

  void save(const Run& run) const;

  /// Where an unfinished run is. Empty if nowhere.
  [[nodiscard]] const std::string& checkpoint() const { return checkpoint_; }

 private:
  std::string path_;
  std::string checkpoint_;
};

}  // namespace puzzlebench
