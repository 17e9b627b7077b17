#include "puzzlebench/bench/process/supervisor.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/stat.h>
#include <sys/wait.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <filesystem>

#include "puzzlebench/bench/process/process_tree.hpp"
#include "puzzlebench/bench/process/spawn.hpp"
#include "puzzlebench/core/support/descriptor.hpp"
#include "puzzlebench/core/support/number.hpp"

namespace puzzlebench {
namespace {

using Kind = Ending::Kind;

/// This many bytes of standard error hold the end of a traceback.
constexpr std::size_t kErrorTail = 2000;

/// A check reads /proc, so checking more often would slow the program that is timed.
constexpr std::chrono::milliseconds kMemoryCheckEvery{50};

/// However loaded the machine is, a run ends this long after its limit.
Seconds most_excused(Limits limits) { return std::min(3 * limits.time, Seconds(10)); }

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

/// A file, as on the judge, so that it does not matter whether the program reads it.
class InputFile {
 public:
  [[nodiscard]] bool fill(std::string_view text) const {
    const std::array<timespec, 2> never{};
    return ::pwrite(get(), text.data(), text.size(), 0) == std::ssize(text) &&
           ::futimens(get(), never.data()) == 0;
  }

  /// Reading through /dev/stdin leaves our offset alone, but not the time of access.
  [[nodiscard]] bool was_read() const {
    struct stat status{};
    return ::lseek(get(), 0, SEEK_CUR) > 0 ||
           (::fstat(get(), &status) == 0 && status.st_atime != 0);
  }

  [[nodiscard]] int get() const { return file_.get(); }

 private:
  Descriptor file_{::memfd_create("input", MFD_CLOEXEC)};
};

/// Counts every process that has been reaped, orphans too.
Seconds cpu_time_of_children() {
  rusage usage{};
  ::getrusage(RUSAGE_CHILDREN, &usage);
  return std::chrono::seconds(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
         std::chrono::microseconds(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec);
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

/// Collects output until the child ends or passes a limit. Only the time limit is ruled on here.
Ending watch(pid_t child, Clock::time_point start, Limits limits, int cancel, Stream& out,
             Stream& err) {
  static const Descriptor signals = child_signals();
  Ending ending;
  Seconds excused{};
  for (Clock::time_point memory_check = start + kMemoryCheckEvery;;) {
    std::array<pollfd, 4> events{{{cancel, POLLIN, 0},
                                  {signals.get(), POLLIN, 0},
                                  {out.ours.get(), POLLIN, 0},
                                  {err.ours.get(), POLLIN, 0}}};
    ::poll(events.data(), events.size(), static_cast<int>(kMemoryCheckEvery.count()));
    for (signalfd_siginfo info; ::read(signals.get(), &info, sizeof info) > 0;) {
    }
    const bool ended = has_ended(child) || events[0].revents != 0;
    ending.time = Clock::now() - start;
    if (limits.excuses_load && ending.time > limits.time + excused) {
      excused = std::clamp(longest_wait_for_a_core(), excused, most_excused(limits));
    }
    if (ending.time > limits.time + excused) ending.kind = Kind::out_of_time;
    if (ended || ending.kind == Kind::out_of_time) return ending;
    out.read();
    err.read();
    err.keep_tail();
    if (Clock::now() > memory_check) {
      ending.peak_bytes = std::max(ending.peak_bytes, resident_bytes_of_descendants());
      memory_check = Clock::now() + kMemoryCheckEvery;
    }
    if (ending.peak_bytes > limits.memory_bytes || out.text.size() > kOutputLimit) return ending;
  }
}

/// A forked process would otherwise keep its parent's outputs locked, and other sockets open.
void close_private_files(int kept) {
  std::vector<int> files;
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator("/proc/self/fd", ignored)) {
    files.push_back(to_number<int>(entry.path().filename().native()).value_or(kept));
  }
  for (const int file : files) {
    if (file != kept && ::fcntl(file, F_GETFD) == FD_CLOEXEC) ::close(file);
  }
}

}  // namespace

void become_supervisor(int socket) {
  close_private_files(socket);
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

Execution supervise(const Command& command, std::string_view input, Limits limits, int cancel) {
  const InputFile file;
  Stream out;
  Stream err;
  if (!file.fill(input)) return {{Kind::not_started, errno}};
  const Seconds cpu_before = cpu_time_of_children();
  const Stream& errors = command.errors_to_output ? out : err;
  const auto [child, start, error] =
      spawn(command, {file.get(), out.theirs.get(), errors.theirs.get()}, ProcessGroup::its_own,
            limits.stack_bytes);
  if (error != 0) return {{Kind::not_started, error}};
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

  ending.cpu_time = cpu_time_of_children() - cpu_before;
  ending.read_input = file.was_read();
  ending.peak_bytes =
      std::max(ending.peak_bytes, static_cast<std::uint64_t>(usage.ru_maxrss) << 10);
  ending.code = WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status);
  if (out.text.size() > kOutputLimit) {
    ending.kind = Kind::too_much_output;
  } else if (ending.peak_bytes > limits.memory_bytes) {
    ending.kind = Kind::out_of_memory;
  } else if (ending.kind != Kind::out_of_time && WIFSIGNALED(status)) {
    ending.kind = Kind::signalled;
  }
  return {ending, std::move(out.text), std::move(err.text)};
}

}  // namespace puzzlebench
