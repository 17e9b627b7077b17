#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "puzzlebench/bench/process/launcher.hpp"

namespace puzzlebench {

/// What one run of a program may use.
struct CoreAllocation {
  int threads = 1;
  std::vector<int> cpus{};  ///< Its affinity mask: one for each thread, if the machine has enough.
  std::size_t slot = 0;     ///< Runs that go on side by side each need their own.
};

/// One thread, on the CPU that the caller is running on.
[[nodiscard]] CoreAllocation callers_core(std::size_t slot = 0);

/// The command, told its number of threads: in place of each {threads}, and in OMP_NUM_THREADS.
[[nodiscard]] Command with_threads(Command command, int threads);

/// A user's program, ready to be timed.
struct OutsideProgram {
  std::string name;
  std::span<const Launcher> launchers{};  ///< One for each slot.
  Command command{};
  Limits limits{};
  std::size_t cases_per_file = 1;
  bool needs_full_files = false;  ///< It gets no fewer, however slow it is.
  Seconds startup{};              ///< An empty program in its language takes this. 0 is unknown.
  std::string verdict{};          ///< A name from kVerdicts, or empty if it was not judged.
  std::string failure{};          ///< "VERDICT: reason", if it must not be run or ranked.

  [[nodiscard]] Execution run(std::string_view input, Seconds time,
                              const CoreAllocation& cores) const;
};

}  // namespace puzzlebench
