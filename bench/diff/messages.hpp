#pragma once

#include <optional>
#include <string>

#include "puzzlebench/core/schedule/schedule.hpp"
#include "puzzlebench/core/support/clock.hpp"
#include "puzzlebench/generators/json/json.hpp"

// What `diff` and a build that it pairs say to each other, in turns, on a socket. A message is a
// line of JSON, any text, and a NUL. The two may be of different releases, so keys are only ever
// added.
//
//   build  {"protocol", "compiler", "flags", "target", "variants": {PUZZLE: {VARIANT: WORK_UNIT}}}
//   diff   {"puzzle", "variant", "threads"} and a file of instances, which make the next slice
//   build  {}
//   diff   {"slice", "iterations", "limit"}
//   build  {"seconds", "cpu_seconds", "work", "answers": [of those that were solved in time]}

namespace puzzlebench {

inline constexpr std::uint64_t kTurnsProtocol = 1;
inline constexpr int kTurnsDescriptor = 3;

/// A build is timed as `solve` would run it.
[[nodiscard]] constexpr Schedule schedule_on(int threads) {
  return threads > 1 ? Schedule::automatic : Schedule::serial;
}

struct Message {
  Json head;
  std::string text{};
};

/// False if the other end has gone.
[[nodiscard]] bool send_message(int socket, const Message& message);

/// Nothing if the other end has gone, or is silent until the deadline.
[[nodiscard]] std::optional<Message> receive_message(int socket,
                                                     Clock::time_point deadline = kNever);

}  // namespace puzzlebench
