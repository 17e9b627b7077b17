#include "puzzlebench/bench/terminal/watchdog.hpp"

#include <fmt/format.h>

#include <condition_variable>
#include <mutex>
#include <set>
#include <string>
#include <thread>

#include "puzzlebench/bench/terminal/figures.hpp"
#include "puzzlebench/bench/terminal/interrupt.hpp"
#include "puzzlebench/bench/terminal/terminal.hpp"
#include "puzzlebench/core/support/error.hpp"

namespace puzzlebench {

/// One thread serves every watchdog, so that a timing does not start one. It counts its own ticks
/// and reads no clock, which leaves out any time that the process spends suspended.
class Watchdog::Monitor {
 public:
  struct Watch {
    std::string_view solver{};  ///< This is empty while no solver is running.
    Seconds limit{};
    Seconds running{};
    Seconds since_interrupt{};

    [[nodiscard]] bool overdue() const { return running > limit + kGrace; }
  };

  static Monitor& instance() {
    static Monitor monitor;
    return monitor;
  }

  void set(const Watch& watch) {
    const std::scoped_lock lock(mutex_);
    watch_ = watch;
  }

  [[nodiscard]] bool overdue() {
    const std::scoped_lock lock(mutex_);
    return watch_.overdue();
  }

 private:
  /// Ticks are rare enough that waking up does not show in a timing.
  static constexpr std::chrono::milliseconds kTick{250};

  /// A variant that heeds its deadline returns far sooner, even on a loaded machine.
  static constexpr Seconds kGrace{2};

  void run(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    while (!wake_.wait_for(lock, stop, kTick, [&] { return stop.stop_requested(); })) {
      if (!watch_.solver.empty()) tick();
    }
  }

  void tick() {
    watch_.running += kTick;
    if (watch_.overdue() && warned_about_.emplace(watch_.solver).second) {
      warn(
          fmt::format("{} is still running {} past its time limit. A variant must return once "
                      "search.expired() is true. Ctrl-C ends the run.",
                      quote(watch_.solver), duration(kGrace.count())));
    }
    if (interrupted()) watch_.since_interrupt += kTick;
    if (watch_.since_interrupt < kGrace) return;
    complain(quote(watch_.solver) +
             " does not stop, so the run ends now, and nothing more is saved");
    die_of_interrupt();
  }

  std::mutex mutex_;
  std::condition_variable_any wake_;
  Watch watch_;
  std::set<std::string> warned_about_;
  std::jthread thread_{[this](const std::stop_token& stop) { run(stop); }};
};

Watchdog::Watchdog(std::string_view solver, Seconds limit) : monitor_(Monitor::instance()) {
  monitor_.set({solver, limit});
}

Watchdog::~Watchdog() { monitor_.set({}); }

bool Watchdog::overdue() const { return monitor_.overdue(); }

}  // namespace puzzlebench
