#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

namespace puzzlebench {

/// Bad usage, bad input or failed I/O. The message is written for the user.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// "cannot ACTION SUBJECT: " and the system's words for errno.
[[nodiscard]] Error io_error(std::string_view action, std::string_view subject);

/// Text that is safe on a terminal: control characters and invalid bytes become \xNN.
[[nodiscard]] std::string printable(std::string_view text);

/// A user's text in quotes, cut short and with control characters spelled out, for a message.
[[nodiscard]] std::string quote(std::string_view text);

}  // namespace puzzlebench
