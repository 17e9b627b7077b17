#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>

namespace puzzlebench {

/// A named stream of bytes.
struct Source {
  std::string name;
  /// Fills part of a buffer and returns how much, which is 0 only at the end. Throws Error.
  std::function<std::size_t(std::span<char>)> read;
  /// Whether the writer may be waiting for answers before it sends more, as on a pipe.
  bool interactive = false;
};

/// Opens a file, or standard input for "-".
[[nodiscard]] Source open_source(const std::string& path);

/// Reads text in memory, which must outlive the source.
[[nodiscard]] Source text_source(std::string name, std::string_view text);

/// Converts a source to UTF-8 without a byte-order mark. UTF-16 is recognised by its mark.
[[nodiscard]] Source as_utf8(Source source);

/// Reads all of a source. Throws Error as soon as it exceeds `limit` bytes.
[[nodiscard]] std::string read_whole(const Source& source, std::size_t limit);

}  // namespace puzzlebench
