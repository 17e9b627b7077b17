#pragma once

#include <sys/types.h>

#include <map>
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
  /// Throws Error if the build cannot start, or cannot take turns.
  explicit BuildProcess(const std::string& path);
  BuildProcess(const BuildProcess&) = delete;
  BuildProcess& operator=(const BuildProcess&) = delete;
  ~BuildProcess() { stop(); }

  [[nodiscard]] const BuildContents& contents() const { return contents_; }

  /// Passes of a configuration, each of which the process times `iterations` times over. This must
  /// outlive them, and serves one number of threads.
  [[nodiscard]] Prepare passes(const AnyPuzzle& puzzle, const Key& key, std::uint64_t iterations);

 private:
  class RemotePass;

  void stop() const;

  Descriptor socket_;
  pid_t process_ = -1;
  BuildContents contents_;
  std::uint64_t slices_ = 0;
};

}  // namespace puzzlebench
