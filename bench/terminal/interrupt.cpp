#include "puzzlebench/bench/terminal/interrupt.hpp"

#include <unistd.h>

#include <array>
#include <atomic>
#include <chrono>
#include <csignal>

#include "puzzlebench/bench/terminal/status.hpp"
#include "puzzlebench/core/search/search.hpp"

namespace puzzlebench {
namespace {

// A signal handler can reach nothing but globals.
// NOLINTBEGIN(cppcoreguidelines-avoid-non-const-global-variables)
std::atomic<bool> deferred = false;
std::atomic<Clock::time_point> first_signal = kNever;
std::array<std::atomic<const char*>, 8> unfinished{};
// NOLINTEND(cppcoreguidelines-avoid-non-const-global-variables)

/// Programs such as timeout(1) send one interrupt twice: to us, and to our process group.
constexpr std::chrono::milliseconds kEcho{300};

void on_signal(int number) {
  if (deferred && number != SIGPIPE) {
    const Clock::time_point now = Clock::now();
    Clock::time_point first = kNever;
    if (first_signal.compare_exchange_strong(first, now) || now - first < kEcho) return;
  }
  for (const auto& slot : unfinished) {
    if (const char* path = slot) ::unlink(path);
  }
  if (number != SIGPIPE) ::_exit(static_cast<int>(Status::interrupted));
  // A closed pipe ends the program quietly, in the way that shells expect.
  (void)std::signal(SIGPIPE, SIG_DFL);
  (void)std::raise(SIGPIPE);
}

void swap_slot(const char* from, const char* to) {
  for (auto& slot : unfinished) {
    if (const char* expected = from; slot.compare_exchange_strong(expected, to)) return;
  }
}

}  // namespace

void install_signal_handlers() {
  struct sigaction action{};
  action.sa_handler = on_signal;
  action.sa_flags = SA_RESTART;
  for (const int number : {SIGINT, SIGTERM, SIGPIPE}) ::sigaction(number, &action, nullptr);
  if (std::signal(SIGHUP, SIG_IGN) != SIG_IGN) ::sigaction(SIGHUP, &action, nullptr);  // For nohup.
  (void)std::signal(SIGXFSZ, SIG_IGN);  // A quota then fails the write, like a full disk.
}

void defer_interrupts() { deferred = true; }
bool interrupted() { return first_signal.load(std::memory_order_relaxed) != kNever; }

RemovedOnSignal::RemovedOnSignal(const std::string& path) : path_(path.c_str()) {
  swap_slot(nullptr, path_);
}
RemovedOnSignal::~RemovedOnSignal() { swap_slot(path_, nullptr); }

}  // namespace puzzlebench
