#pragma once

#include <string>

#include "puzzlebench/bench/terminal/status.hpp"

// Ctrl-C, SIGTERM and SIGHUP end the program at once, after removing its unfinished files. A
// command that has something to save or to stop defers them. Either way the program dies of the
// signal, which is what tells a shell to leave its loop.

namespace puzzlebench {

/// Call it first. It also reopens any closed standard stream, so that no file takes its descriptor.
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

/// Makes the exit status an error, whatever the command returns. Only the first call returns true.
bool fail_at_exit();

/// Returns the value for main() to return. After an interrupt the program dies of that signal
/// instead, unless there was an error.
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
