#pragma once

#include <cstdint>
#include <string>

#include "puzzlebench/core/search/search.hpp"

namespace puzzlebench {

/// More standard output than this ends a run. No right answer comes near it.
inline constexpr std::size_t kOutputLimit = std::size_t{1} << 20;

struct Limits {
  Seconds time;
  std::uint64_t memory_bytes;
};

/// How one run of an outside program ended, and what it used.
struct Ending {
  enum class Kind { exited, signalled, out_of_time, out_of_memory, too_much_output, not_started };

  Kind kind = Kind::exited;
  int code = 0;  ///< The exit status, the signal, or errno if it did not start.
  Seconds time{};
  std::uint64_t peak_bytes = 0;
};

struct Execution {
  Ending ending;
  std::string output;
  std::string error_tail;  ///< The end of its standard error.
};

}  // namespace puzzlebench
