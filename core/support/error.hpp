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

/// Makes the error "cannot ACTION SUBJECT: REASON", where the reason comes from errno.
[[nodiscard]] Error io_error(std::string_view action, std::string_view subject);

/// Makes text safe for a terminal: control characters and invalid bytes become \xNN.
[[nodiscard]] std::string printable(std::string_view text);

/// Quotes a user's text for a message. It is made printable, and cut short if it is long.
[[nodiscard]] std::string quote(std::string_view text);

}  // namespace puzzlebench
