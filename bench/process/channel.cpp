#include "puzzlebench/bench/process/channel.hpp"

#include <sys/socket.h>

#include <algorithm>
#include <cerrno>
#include <span>
#include <type_traits>

namespace puzzlebench {
namespace {

bool transfer(const auto& call, auto bytes) {
  while (!bytes.empty()) {
    const ssize_t size = call(bytes.data(), bytes.size());
    if (size == 0 || (size < 0 && errno != EINTR)) return false;
    if (size > 0) bytes = bytes.subspan(size);
  }
  return true;
}

// Both ends are one program, so plain values travel as their bytes. A list follows its size.

template <class Value>
void pack(const Value& value, std::string& message) {
  if constexpr (std::is_trivially_copyable_v<Value>) {
    message.append(reinterpret_cast<const char*>(&value), sizeof value);
  } else if constexpr (std::is_same_v<Value, std::string>) {
    pack(value.size(), message);
    message += value;
  } else {
    pack(value.size(), message);
    for (const auto& item : value) pack(item, message);
  }
}

template <class Item>
bool receive_items(int socket, std::span<Item> items);

template <class Value>
bool receive_value(int socket, Value& value) {
  if constexpr (std::is_trivially_copyable_v<Value>) {
    return receive_items(socket, std::span<Value>(&value, 1));
  } else {
    std::size_t size = 0;
    if (!receive_value(socket, size)) return false;
    value.resize(size);
    return receive_items(socket, std::span(value));
  }
}

template <class Item>
bool receive_items(int socket, std::span<Item> items) {
  if constexpr (std::is_trivially_copyable_v<Item>) {
    return transfer([&](auto* data, auto size) { return ::recv(socket, data, size, 0); },
                    std::as_writable_bytes(items));
  } else {
    return std::ranges::all_of(items, [&](Item& item) { return receive_value(socket, item); });
  }
}

/// In one piece, so that the other end wakes once.
bool send_all(int socket, const auto&... values) {
  std::string message;
  (pack(values, message), ...);
  return transfer([&](auto* data, auto size) { return ::send(socket, data, size, MSG_NOSIGNAL); },
                  std::span(message));
}

bool receive_all(int socket, auto&... values) { return (receive_value(socket, values) && ...); }

}  // namespace

bool send_to(int socket, const RunRequest& request) {
  const auto& [words, folder, variables, errors_to_output, cpus] = request.command;
  return send_all(socket, words, folder, variables, errors_to_output, cpus, request.input,
                  request.limits);
}

bool receive_from(int socket, RunRequest& request) {
  auto& [words, folder, variables, errors_to_output, cpus] = request.command;
  return receive_all(socket, words, folder, variables, errors_to_output, cpus, request.input,
                     request.limits);
}

bool send_to(int socket, const Execution& execution) {
  return send_all(socket, execution.ending, execution.output, execution.error_tail);
}

bool receive_from(int socket, Execution& execution) {
  return receive_all(socket, execution.ending, execution.output, execution.error_tail);
}

}  // namespace puzzlebench
