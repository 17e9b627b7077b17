#include "puzzlebench/bench/process/launcher.hpp"

#include <poll.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>

#include <array>
#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <random>

#include "puzzlebench/bench/process/channel.hpp"
#include "puzzlebench/bench/process/supervisor.hpp"
#include "puzzlebench/bench/terminal/interrupt.hpp"

namespace puzzlebench {
namespace {

namespace fs = std::filesystem;

/// Returns an unused path. The folder is made only when it is needed.
std::string new_scratch_path() {
  std::error_code unusable;
  const fs::path parent = fs::temp_directory_path(unusable);
  std::random_device random;
  const std::uint64_t number = std::uniform_int_distribution<std::uint64_t>()(random);
  return fs::absolute(unusable ? P_tmpdir : parent) / ("puzzlebench-" + std::to_string(number));
}

void serve(int socket, const std::string& scratch) noexcept {
  become_supervisor(socket);
  for (RunRequest request; receive_from(socket, request);) {
    if (!send_to(socket, supervise(request.command, request.input, request.limits, socket))) break;
  }
  std::error_code ignored;
  fs::remove_all(scratch, ignored);
}

/// The first line of a script, or else nothing.
std::string interpreter_line(const std::string& program) {
  std::array<char, 256> line{};
  std::ifstream(program).getline(line.data(), line.size());
  return std::string_view(line.data()).starts_with("#!") ? line.data() : "";
}

std::string advice_for_missing(const std::string& program) {
  if (program.find('/') == std::string::npos && program.find(' ') == std::string::npos) {
    return ::access(program.c_str(), F_OK) == 0
               ? " (a program in this folder needs ./ before its name)"
               : "";
  }
  if (const std::string line = interpreter_line(program); !line.empty()) {
    return " (that is the interpreter in its first line, " + quote(line) + ")";
  }
  return program.find(' ') != std::string::npos ? " (do not quote a program with its arguments)"
                                                : "";
}

/// Throws if the program itself never ran.
void require_started(const std::string& program, const Ending& ending) {
  const bool started = ending.kind != Ending::Kind::not_started;
  if (started && ending.code != kCommandNotFound) return;
  if (interpreter_line(program).ends_with('\r')) {
    throw NotStarted(
        "cannot start " + quote(program) +
        ": its first line ends in CRLF, as on Windows, so the interpreter is not found. "
        "Save it with LF line endings");
  }
  if (started) return;
  const std::string advice = ending.code == ENOENT ? advice_for_missing(program) : "";
  errno = ending.code;
  throw NotStarted(io_error("start", quote(program)).what() + advice);
}

}  // namespace

Launcher::Launcher() : scratch_(new_scratch_path()) {
  std::array<int, 2> ends{-1, -1};
  if (::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) == 0) {
    supervisor_ = ::fork();
  }
  socket_ = Descriptor(ends[0]);
  const Descriptor other_end(ends[1]);
  if (supervisor_ < 0) throw io_error("start", "a process to supervise programs");
  if (supervisor_ > 0) return;
  socket_.close();
  serve(other_end.get(), scratch_);
  ::_exit(0);
}

Launcher::~Launcher() {
  ::shutdown(socket_.get(), SHUT_RDWR);
  ::waitpid(supervisor_, nullptr, 0);
}

Execution Launcher::run(const Command& command, std::string_view input, Limits limits) const {
  constexpr int kPollMilliseconds = 100;  // An interrupt is noticed within this long.
  const int socket = socket_.get();
  if (interrupted()) throw Interrupted{};
  const bool sent = send_to(socket, RunRequest{command, std::string(input), limits});
  for (pollfd reply{socket, POLLIN, 0}; sent && ::poll(&reply, 1, kPollMilliseconds) <= 0;) {
    if (interrupted()) throw Interrupted{};
  }
  Execution execution;
  if (!receive_from(socket, execution)) {
    throw Error("the process that supervises " + quote(command.words.front()) + " was killed");
  }
  require_started(command.words.front(), execution.ending);
  return execution;
}

std::string Launcher::scratch_folder() const {
  ::mkdir(scratch_.c_str(), S_IRWXU);
  std::string folder = scratch_ + "/XXXXXX";
  if (::mkdtemp(folder.data()) == nullptr)
    throw ScratchError(io_error("make the folder", scratch_).what());
  return folder;
}

}  // namespace puzzlebench
