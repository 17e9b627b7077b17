#pragma once

#include <string>
#include <string_view>

#include "puzzlebench/bench/process/launcher.hpp"

namespace puzzlebench {

/// A user's program, ready to be timed.
struct OutsideProgram {
  std::string name;
  const Launcher* launcher = nullptr;
  Command command{};
  Limits limits{};
  std::string verdict{};  ///< A name from kVerdicts, or empty if it was not judged.
  std::string
      failure{};  ///< "VERDICT: reason". Unless this is empty, it must not be run or ranked.

  [[nodiscard]] Execution run(std::string_view input, Seconds time) const {
    return launcher->run(command, input, {time, limits.memory_bytes, limits.stack_bytes});
  }
};

}  // namespace puzzlebench
