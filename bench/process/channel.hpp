#pragma once

#include <string>
#include <string_view>

#include "puzzlebench/bench/process/execution.hpp"

// What a launcher and its supervisor say to each other over their socket. Each of these returns
// false if the other end has gone.

namespace puzzlebench {

struct RunRequest {
  Command command;
  std::string input;
  Limits limits{};
};

[[nodiscard]] bool send_to(int socket, const RunRequest& request);
[[nodiscard]] bool receive_from(int socket, RunRequest& request);

[[nodiscard]] bool send_to(int socket, const Execution& execution);
[[nodiscard]] bool receive_from(int socket, Execution& execution);

}  // namespace puzzlebench
