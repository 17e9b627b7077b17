#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "puzzlebench/bench/terminal/words.hpp"
#include "puzzlebench/core/search/search.hpp"

namespace puzzlebench {

/// More standard output than this ends a run. No right answer comes near it.
inline constexpr std::size_t kOutputLimit = std::size_t{1} << 20;

inline constexpr std::uint64_t kMegabyte = std::uint64_t{1} << 20;

/// A shell or env(1) exits with this status if it cannot find the program that it is to run.
inline constexpr int kCommandNotFound = 127;

/// What to start, without a shell.
struct Command {
  Words words;
  std::string folder{};  ///< Where it runs. Empty is where we do.
  Words variables{};     ///< Each NAME=VALUE, which overrides our own.
  bool errors_to_output = false;
  std::vector<int> cpus{};  ///< Its affinity mask. Empty is the same as ours.
};

struct Limits {
  Seconds time;
  std::uint64_t memory_bytes;
  std::uint64_t stack_bytes = 0;  ///< 0 is the same as ours.
  bool excuses_load = false;      ///< Time spent waiting for a free core does not count.
};

/// How one run of an outside program ended, and what it and its children used.
struct Ending {
  enum class Kind { exited, signalled, out_of_time, out_of_memory, too_much_output, not_started };

  Kind kind = Kind::exited;
  int code = 0;    ///< The exit status, the signal, or errno if it did not start.
  Seconds time{};  ///< By the wall clock, from just before its start to its end.
  Seconds cpu_time{};
  std::uint64_t peak_bytes = 0;  ///< A page that several of its processes share counts once.
  bool read_input = false;
};

/// Whether a run spent much of its time off a core: the machine was loaded, or the program waited.
[[nodiscard]] inline bool was_waiting(const Ending& ending) {
  constexpr double kMostlyRunning = 0.75;  // The rest allows for start-up and I/O.
  return ending.cpu_time < kMostlyRunning * ending.time;
}

struct Execution {
  Ending ending;
  std::string output;
  std::string error_tail;  ///< The end of its standard error.
};

}  // namespace puzzlebench
