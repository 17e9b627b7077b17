#pragma once

namespace puzzlebench {

/// The program's exit status.
enum class Status {
  done = 0,
  failed = 1,  ///< The thing that was checked: a wrong program, a slowdown, a time limit.
  error = 2,   ///< Bad usage, bad input or failed I/O.
  interrupted = 130,
};

[[nodiscard]] constexpr Status failed_if(bool failed) {
  return failed ? Status::failed : Status::done;
}

}  // namespace puzzlebench
