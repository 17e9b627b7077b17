#include "puzzlebench/bench/process/launcher.hpp"

#include <poll.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <array>
#include <cerrno>
#include <span>

#include "puzzlebench/bench/process/supervisor.hpp"
#include "puzzlebench/bench/terminal/interrupt.hpp"
#include "puzzlebench/core/support/error.hpp"

namespace puzzlebench {
namespace {

// Both ends of the socket are one program, so values travel as their bytes. Each of these returns
// false if the other end has gone.

bool transfer(const auto& call, auto bytes) {
  while (!bytes.empty()) {
    const ssize_t size = call(bytes.data(), bytes.size());
    if (size == 0 || (size < 0 && errno != EINTR)) return false;
    if (size > 0) bytes = bytes.subspan(size);
  }
  return true;
}

template <class Item>
bool send_items(int socket, std::span<Item> items) {
  return transfer([&](auto* data, auto size) { return ::send(socket, data, size, MSG_NOSIGNAL); },
                  std::as_bytes(items));
}

template <class Item>
bool receive_items(int socket, std::span<Item> items) {
  return transfer([&](auto* data, auto size) { return ::recv(socket, data, size, 0); },
                  std::as_writable_bytes(items));
}

bool send_value(int socket, const auto& value) { return send_items(socket, std::span(&value, 1)); }
bool receive_value(int socket, auto& value) { return receive_items(socket, std::span(&value, 1)); }

bool send_text(int socket, std::string_view text) {
  return send_value(socket, text.size()) && send_items(socket, std::span(text));
}

bool receive_text(int socket, std::string& text) {
  std::size_t size = 0;
  if (!receive_value(socket, size)) return false;
  text.resize(size);
  return receive_items(socket, std::span(text));
}

void serve(int socket, const Words& command) noexcept {
  become_supervisor();
  Limits limits{};
  for (std::string input; receive_value(socket, limits) && receive_text(socket, input);) {
    const Execution execution = supervise(command, input, limits, socket);
    if (!send_value(socket, execution.ending) || !send_text(socket, execution.output) ||
        !send_text(socket, execution.error_tail)) {
      break;
    }
  }
}

std::string_view advice_for_missing(const std::string& program) {
  if (program.find(' ') != std::string::npos) return " (do not quote a program with its arguments)";
  if (program.find('/') != std::string::npos) return "";
  return " (a program in this folder needs ./ before its name)";
}

}  // namespace

Launcher::Launcher(Words command) : command_(std::move(command)) {
  std::array<int, 2> ends{-1, -1};
  if (::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) == 0)
    supervisor_ = ::fork();
  socket_ = Descriptor(ends[0]);
  const Descriptor other_end(ends[1]);
  if (supervisor_ < 0) throw io_error("start", quote(command_.front()));
  if (supervisor_ > 0) return;
  socket_.close();
  serve(other_end.get(), command_);
  ::_exit(0);
}

Launcher::~Launcher() {
  ::shutdown(socket_.get(), SHUT_RDWR);
  ::waitpid(supervisor_, nullptr, 0);
}

Execution Launcher::run(std::string_view input, Limits limits) const {
  constexpr int kPollMilliseconds = 50;
  const int socket = socket_.get();
  const bool sent = send_value(socket, limits) && send_text(socket, input);
  pollfd reply{socket, POLLIN, 0};
  do {
    if (interrupted()) throw Interrupted{};
  } while (sent && ::poll(&reply, 1, kPollMilliseconds) <= 0);

  Execution execution;
  if (!receive_value(socket, execution.ending) || !receive_text(socket, execution.output) ||
      !receive_text(socket, execution.error_tail)) {
    throw Error("the process that supervises " + quote(command_.front()) + " was killed");
  }
  if (execution.ending.kind == Ending::Kind::not_started) {
    errno = execution.ending.code;
    throw Error(
        io_error("start", quote(command_.front())).what() +
        std::string(execution.ending.code == ENOENT ? advice_for_missing(command_.front()) : ""));
  }
  return execution;
}

}  // namespace puzzlebench
