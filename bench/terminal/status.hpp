#pragma once

namespace puzzlebench {

/// The program's exit status.
enum class Status {
  done = 0,
  failed = 1,  ///< A check failed, as for a wrong program, a slowdown or a time limit.
  error = 2,   ///< The usage or the input was bad, or I/O failed.
  interrupted = 130,
};

[[nodiscard]] constexpr Status failed_if(bool failed) {
  return failed ? Status::failed : Status::done;
}

}  // namespace puzzlebench
