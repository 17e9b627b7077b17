#pragma once

#include <sys/types.h>

#include <map>
#include <optional>
#include <string>

#include "puzzlebench/bench/measure/contender.hpp"
#include "puzzlebench/core/support/descriptor.hpp"

namespace puzzlebench {

/// Whether a file is a program or a script, and so no run.
[[nodiscard]] bool is_build(const std::string& path);

/// What a build says of itself.
struct BuildContents {
  Machine machine;
  std::map<std::string, std::map<std::string, std::string>> work_units;  ///< By puzzle and variant.
};

/// One process of a build, which times slices on request. It is killed with this.
class BuildProcess {
 public:
  /// Throws Error if the build cannot start, or is of a release that cannot take turns.
  explicit BuildProcess(const std::string& path);
  BuildProcess(const BuildProcess&) = delete;
  BuildProcess& operator=(const BuildProcess&) = delete;
  ~BuildProcess() { stop(); }

  /// Nothing if it crashed at its start.
  [[nodiscard]] const std::optional<BuildContents>& contents() const { return contents_; }

  /// How it ended, once it has stopped answering.
  [[nodiscard]] Failure crash();

  /// Passes of a configuration, each of which the process times `iterations` times over. This must
  /// outlive them, and serves one number of threads.
  [[nodiscard]] Prepare passes(const AnyPuzzle& puzzle, const Key& key, std::uint64_t iterations);

 private:
  class RemotePass;

  /// Returns its status, as from waitpid.
  int stop();

  Descriptor socket_;
  pid_t process_ = -1;
  std::optional<int> status_;  // Once it has ended.
  std::optional<BuildContents> contents_;
  std::uint64_t slices_ = 0;
};

}  // namespace puzzlebench
