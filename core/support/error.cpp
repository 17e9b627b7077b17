#include "puzzlebench/core/support/error.hpp"

#include <fmt/format.h>
#include <utf8proc.h>

#include <algorithm>
#include <cerrno>
#include <system_error>

namespace puzzlebench {
namespace {

/// Control characters, and those without width that break words or change the text's direction.
bool is_invisible(utf8proc_int32_t value) {
  const bool joiner = value == 0x200C || value == 0x200D;  // Some scripts are spelled with them.
  const utf8proc_category_t category = utf8proc_category(value);
  return category == UTF8PROC_CATEGORY_CC || (category == UTF8PROC_CATEGORY_CF && !joiner);
}

}  // namespace

Error io_error(std::string_view action, std::string_view subject) {
  const std::string reason = std::generic_category().message(errno);
  return Error{fmt::format("cannot {} {}: {}", action, subject, reason)};
}

std::string printable(std::string_view text) {
  std::string out;
  while (!text.empty()) {
    utf8proc_int32_t value = 0;
    const utf8proc_ssize_t size = utf8proc_iterate(
        reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &value);
    const std::string_view bytes = text.substr(0, std::max<utf8proc_ssize_t>(size, 1));
    text.remove_prefix(bytes.size());
    if (size > 0 && !is_invisible(value)) {
      out += bytes;
      continue;
    }
    for (const char byte : bytes) out += fmt::format("\\x{:02x}", static_cast<unsigned char>(byte));
  }
  return out;
}

std::string quote(std::string_view text) {
  constexpr std::size_t kLongest = 48;  // Half a line leaves room for the rest of the message.
  return fmt::format("'{}{}'", printable(text.substr(0, kLongest)),
                     text.size() > kLongest ? "..." : "");
}

}  // namespace puzzlebench
