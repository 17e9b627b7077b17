#pragma once

#include <string>

// Ctrl-C, SIGTERM and SIGHUP end the program at once with status 130, after removing its unfinished
// files. A command that has something to save or to stop defers them.

namespace puzzlebench {

void install_signal_handlers();

/// From now on the first signal only makes interrupted() true. Another, more than a moment later,
/// still ends the program.
void defer_interrupts();

[[nodiscard]] bool interrupted();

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
