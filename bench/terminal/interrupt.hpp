#pragma once

#include <string>

#include "puzzlebench/bench/terminal/status.hpp"

// Ctrl-C, SIGTERM and SIGHUP end the program at once, after removing its unfinished files. A
// command that has something to save or to stop defers them. Either way the program dies of the
// signal, which is what tells a shell to leave its loop.

namespace puzzlebench {

/// Call it first. It also fills any closed standard stream, whose number a file would take.
void install_signal_handlers();

/// From now on the first signal only makes interrupted() true. Another, more than a moment later,
/// still ends the program.
void defer_interrupts();

[[nodiscard]] bool interrupted();

/// Ends the program as the deferred signal would have. Call it only once interrupted() is true.
[[noreturn]] void die_of_interrupt();

/// From now on a closed pipe does not end the program, as it has files to finish.
void begin_saving();
[[nodiscard]] bool is_saving();

/// Makes the exit status an error, whatever the command returns. True the first time.
bool fail_at_exit();

/// What main() returns. After an interrupt, and short of an error, it dies of that signal instead.
[[nodiscard]] int exit_status(Status status);

/// Unwinds a command that has noticed an interrupt.
struct Interrupted {};

/// While this lives, a signal that ends the program removes the file. `path` must outlive it.
class RemovedOnSignal {
 public:
  explicit RemovedOnSignal(const std::string& path);
  RemovedOnSignal(const RemovedOnSignal&) = delete;
  RemovedOnSignal& operator=(const RemovedOnSignal&) = delete;
  ~RemovedOnSignal();

 private:
  const char* path_;
};

}  // namespace puzzlebench
