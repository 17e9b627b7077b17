#include "puzzlebench/bench/terminal/interrupt.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <chrono>
#include <csignal>
#include <cstdio>

#include "puzzlebench/core/support/clock.hpp"

namespace puzzlebench {
namespace {

// A signal handler can reach nothing but globals.
// NOLINTBEGIN(cppcoreguidelines-avoid-non-const-global-variables)
std::atomic<bool> deferred = false;
std::atomic<bool> saving = false;
std::atomic<bool> failed = false;
std::atomic<int> first_signal = 0;
std::atomic<Clock::time_point> first_signal_time = kNever;
std::array<std::atomic<const char*>, 8> unfinished_files{};  // No command has more open at once.
// NOLINTEND(cppcoreguidelines-avoid-non-const-global-variables)

/// Programs such as timeout(1) send one interrupt twice: to us, and to our process group.
constexpr std::chrono::milliseconds kSameInterruptWithin{300};

[[noreturn]] void die_of(int number) {
  for (const auto& file : unfinished_files) {
    if (const char* path = file) ::unlink(path);
  }
  (void)std::signal(number, SIG_DFL);
  (void)std::raise(number);
  ::_exit(128 + number);  // The first process of a container is immune to its own signals.
}

void on_interrupt(int number) {
  if (!deferred) die_of(number);
  const Clock::time_point now = Clock::now();
  if (Clock::time_point first = kNever; first_signal_time.compare_exchange_strong(first, now)) {
    first_signal = number;
  } else if (now - first > kSameInterruptWithin) {
    die_of(number);
  }
}

void on_closed_pipe(int number) {
  if (!saving) die_of(number);
}

void handle(int number, void (*handler)(int)) {
  struct sigaction action{};
  action.sa_handler = handler;
  action.sa_flags = SA_RESTART | SA_NODEFER;  // The handler may raise the signal again.
  ::sigaction(number, &action, nullptr);
}

/// Each is opened the wrong way round, so that using it still fails.
void fill_closed_streams() {
  for (const int number : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (::fcntl(number, F_GETFD) >= 0) continue;
    (void)::open("/dev/null", number == STDIN_FILENO ? O_WRONLY : O_RDONLY);
  }
}

void replace_unfinished_file(const char* from, const char* to) {
  for (auto& file : unfinished_files) {
    if (const char* expected = from; file.compare_exchange_strong(expected, to)) return;
  }
}

}  // namespace

void install_signal_handlers() {
  fill_closed_streams();
  handle(SIGINT, on_interrupt);
  handle(SIGTERM, on_interrupt);
  if (std::signal(SIGHUP, SIG_IGN) != SIG_IGN) handle(SIGHUP, on_interrupt);  // For nohup.
  handle(SIGPIPE, on_closed_pipe);
  (void)std::signal(SIGXFSZ, SIG_IGN);  // A quota then fails the write, like a full disk.
}

void defer_interrupts() { deferred = true; }
bool interrupted() { return first_signal.load(std::memory_order_relaxed) != 0; }

void die_of_interrupt() {
  (void)std::fflush(nullptr);
  die_of(first_signal);
}

void begin_saving() { saving = true; }
bool is_saving() { return saving; }

bool fail_at_exit() { return !failed.exchange(true); }

int exit_status(Status status) {
  if (failed) status = Status::error;
  if (interrupted() && status != Status::error) die_of_interrupt();
  return static_cast<int>(status);
}

RemovedOnSignal::RemovedOnSignal(const std::string& path) : path_(path.c_str()) {
  replace_unfinished_file(nullptr, path_);
}
RemovedOnSignal::~RemovedOnSignal() { replace_unfinished_file(path_, nullptr); }

}  // namespace puzzlebench
