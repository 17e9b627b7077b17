#include "puzzlebench/core/support/error.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <system_error>

#include "puzzlebench/core/text/unicode.hpp"

namespace puzzlebench {

Error io_error(std::string_view action, std::string_view subject) {
  const std::string reason = std::generic_category().message(errno);
  return Error{fmt::format("cannot {} {}: {}", action, subject, reason)};
}

std::string quote(std::string_view text) {
  constexpr std::size_t kLongest = 48;
  return fmt::format("'{}{}'", printable(text.substr(0, kLongest)),
                     text.size() > kLongest ? "..." : "");
}

}  // namespace puzzlebench
