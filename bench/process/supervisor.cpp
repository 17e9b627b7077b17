#include "puzzlebench/bench/process/supervisor.hpp"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/wait.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>

#include "puzzlebench/bench/process/process_tree.hpp"
#include "puzzlebench/core/support/descriptor.hpp"

namespace puzzlebench {
namespace {

using Kind = Ending::Kind;

constexpr std::size_t kErrorTail = 2000;
constexpr std::chrono::milliseconds kMemoryCheckEvery{20};

/// One of a program's output streams.
struct Stream {
  Stream() {
    std::array<int, 2> ends{-1, -1};
    if (::pipe2(ends.data(), O_CLOEXEC) == 0) ::fcntl(ends[0], F_SETFL, O_NONBLOCK);
    ours = Descriptor(ends[0]);
    theirs = Descriptor(ends[1]);
  }

  /// Takes one block if there is one, and says whether there was.
  bool read() {
    std::array<char, 65536> block;
    const ssize_t size = ::read(ours.get(), block.data(), block.size());
    if (size > 0) text.append(block.data(), size);
    if (size == 0) ours.close();
    return size > 0;
  }

  void keep_tail() { text.erase(0, text.size() - std::min(text.size(), kErrorTail)); }

  Descriptor ours;
  Descriptor theirs;
  std::string text;
};

/// Starts the command in a process group of its own, with default signals. Returns errno or 0.
int spawn(Words command, const std::array<int, 3>& streams, pid_t& child) {
  std::vector<char*> arguments;
  for (std::string& word : command) arguments.push_back(word.data());
  arguments.push_back(nullptr);

  posix_spawn_file_actions_t actions;
  ::posix_spawn_file_actions_init(&actions);
  for (int number = 0; number < 3; ++number) {
    ::posix_spawn_file_actions_adddup2(&actions, streams[number], number);
  }
  posix_spawnattr_t attributes;
  ::posix_spawnattr_init(&attributes);
  sigset_t signals;
  ::sigemptyset(&signals);
  ::posix_spawnattr_setsigmask(&attributes, &signals);
  ::sigfillset(&signals);
  ::posix_spawnattr_setsigdefault(&attributes, &signals);
  ::posix_spawnattr_setflags(
      &attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);

  const int error =
      ::posix_spawnp(&child, arguments[0], &actions, &attributes, arguments.data(), environ);
  ::posix_spawnattr_destroy(&attributes);
  ::posix_spawn_file_actions_destroy(&actions);
  return error;
}

/// Leaves the child unreaped, so that its number still names its process group.
bool has_ended(pid_t child) {
  siginfo_t info{};
  return ::waitid(P_PID, child, &info, WEXITED | WNOHANG | WNOWAIT) == 0 && info.si_pid == child;
}

/// Readable whenever a child of this process may have ended.
Descriptor child_signals() {
  sigset_t signals;
  ::sigemptyset(&signals);
  ::sigaddset(&signals, SIGCHLD);
  return Descriptor(::signalfd(-1, &signals, SFD_NONBLOCK | SFD_CLOEXEC));
}

/// Collects output until the child ends or passes a limit.
Ending watch(pid_t child, Clock::time_point start, Limits limits, int cancel, Stream& out,
             Stream& err) {
  const Descriptor signals = child_signals();
  Ending ending;
  for (Clock::time_point memory_check = start + kMemoryCheckEvery;;) {
    std::array<pollfd, 4> events{{{cancel, POLLIN, 0},
                                  {signals.get(), POLLIN, 0},
                                  {out.ours.get(), POLLIN, 0},
                                  {err.ours.get(), POLLIN, 0}}};
    ::poll(events.data(), events.size(), static_cast<int>(kMemoryCheckEvery.count()));
    ending.time = Clock::now() - start;
    for (signalfd_siginfo info; ::read(signals.get(), &info, sizeof info) > 0;) {
    }
    out.read();
    err.read();
    err.keep_tail();
    if (has_ended(child) || events[0].revents != 0) return ending;
    if (Clock::now() > memory_check) {
      ending.peak_bytes = std::max(ending.peak_bytes, resident_bytes_of_descendants());
      memory_check = Clock::now() + kMemoryCheckEvery;
    }
    if (ending.time > limits.time || ending.peak_bytes > limits.memory_bytes ||
        out.text.size() > kOutputLimit) {
      return ending;
    }
  }
}

}  // namespace

void become_supervisor() {
  sigset_t signals;
  ::sigfillset(&signals);
  ::pthread_sigmask(SIG_SETMASK, &signals, nullptr);
  (void)std::signal(SIGCHLD, SIG_DFL);
  ::setsid();
  ::prctl(PR_SET_CHILD_SUBREAPER, 1);
  ::prctl(PR_SET_NAME, "supervisor");  // So that killing puzzlebench by name spares it.
  const rlimit no_core_files{0, 0};
  ::setrlimit(RLIMIT_CORE, &no_core_files);
}

Execution supervise(const Words& command, std::string_view input, Limits limits, int cancel) {
  // Input is a file, as on the judge, so it does not matter whether the program reads it.
  const Descriptor file(::memfd_create("input", MFD_CLOEXEC));
  Stream out;
  Stream err;
  if (::pwrite(file.get(), input.data(), input.size(), 0) != std::ssize(input)) {
    return {{Kind::not_started, errno}};
  }
  pid_t child = 0;
  const Clock::time_point start = Clock::now();
  if (const int error = spawn(command, {file.get(), out.theirs.get(), err.theirs.get()}, child)) {
    return {{Kind::not_started, error}};
  }
  out.theirs.close();
  err.theirs.close();

  Ending ending = watch(child, start, limits, cancel, out, err);
  ::kill(-child, SIGKILL);
  ::kill(child, SIGKILL);  // It may have left its group.
  int status = 0;
  rusage usage{};
  ::wait4(child, &status, 0, &usage);
  kill_descendants();
  while (out.text.size() <= kOutputLimit && out.read()) {
  }
  err.read();
  err.keep_tail();

  ending.peak_bytes =
      std::max(ending.peak_bytes, static_cast<std::uint64_t>(usage.ru_maxrss) << 10);
  ending.code = WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status);
  if (out.text.size() > kOutputLimit) {
    ending.kind = Kind::too_much_output;
  } else if (ending.peak_bytes > limits.memory_bytes) {
    ending.kind = Kind::out_of_memory;
  } else if (ending.time > limits.time) {
    ending.kind = Kind::out_of_time;
  } else if (WIFSIGNALED(status)) {
    ending.kind = Kind::signalled;
  }
  return {ending, std::move(out.text), std::move(err.text)};
}

}  // namespace puzzlebench
