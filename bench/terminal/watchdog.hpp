#pragma once

#include <string_view>

#include "puzzlebench/core/support/clock.hpp"

namespace puzzlebench {

/// Watches a solver for as long as this lives. A variant runs in our own threads, so nothing can
/// stop one that ignores its deadline. A few seconds past `limit`, a warning names it. A few
/// seconds after a deferred interrupt, the program ends without waiting for it.
///
/// Only one may exist at a time, and `solver` must outlive it.
class Watchdog {
 public:
  Watchdog(std::string_view solver, Seconds limit);
  Watchdog(const Watchdog&) = delete;
  Watchdog& operator=(const Watchdog&) = delete;
  ~Watchdog();

  /// Whether the solver is far enough past its limit for the warning.
  [[nodiscard]] bool overdue() const;

 private:
  class Monitor;

  Monitor& monitor_;
};

}  // namespace puzzlebench
