#include "puzzlebench/bench/diff/messages.hpp"

#include <poll.h>
#include <sys/socket.h>

#include <array>

namespace puzzlebench {

bool send_message(int socket, const Message& message) {
  const std::string bytes = one_line(message.head) + '\n' + message.text + '\0';
  for (std::size_t done = 0; done < bytes.size();) {
    const ssize_t sent = ::send(socket, &bytes[done], bytes.size() - done, MSG_NOSIGNAL);
    if (sent < 0) return false;
    done += sent;
  }
  return true;
}

std::optional<Message> receive_message(int socket, Clock::time_point deadline) {
  constexpr int kPollMilliseconds = 1000;
  std::string bytes;
  std::array<char, 65536> block;
  while (!bytes.ends_with('\0')) {
    if (pollfd ready{socket, POLLIN, 0}; ::poll(&ready, 1, kPollMilliseconds) <= 0) {
      if (Clock::now() > deadline) return std::nullopt;
      continue;
    }
    const ssize_t size = ::recv(socket, block.data(), block.size(), 0);
    if (size <= 0) return std::nullopt;
    bytes.append(block.data(), size);
  }
  bytes.pop_back();
  const std::size_t end = bytes.find('\n');
  return Message{parse_json(bytes.substr(0, end), "a build's message"), bytes.substr(end + 1)};
}

}  // namespace puzzlebench
