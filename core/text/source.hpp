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
  /// As on a pipe, whose writer may be waiting for answers before it sends more.
  bool interactive = false;
};

/// A file, or standard input for "-".
[[nodiscard]] Source open_source(const std::string& path);

/// Text in memory, which must outlive the source.
[[nodiscard]] Source text_source(std::string name, std::string_view text);

/// The same text as UTF-8 without a byte-order mark. UTF-16 is recognised by its mark.
[[nodiscard]] Source as_utf8(Source source);

/// All of a source, or an Error as soon as it passes `limit` bytes.
[[nodiscard]] std::string read_whole(const Source& source, std::size_t limit);

}  // namespace puzzlebench
