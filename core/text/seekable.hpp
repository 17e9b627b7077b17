#pragma once

#include <cstdint>

#include "puzzlebench/core/text/source.hpp"

namespace puzzlebench {

/// The `read` of a source that can be read at any offset: a regular file, or text in memory.
struct SeekableRead {
  /// Fills part of a buffer and returns how much, which is 0 only at the end. Throws Error. Several
  /// threads may call it at once.
  std::function<std::size_t(std::uint64_t offset, std::span<char>)> read_at;
  std::uint64_t size = 0;      ///< When the source was opened.
  std::uint64_t position = 0;  ///< Of the next read.
  /// If set, it is told the position after each read.
  std::function<void(std::uint64_t)> on_read{};

  std::size_t operator()(std::span<char> buffer) {
    const std::size_t bytes = read_at(position, buffer);
    position += bytes;
    if (on_read) on_read(position);
    return bytes;
  }
};

/// Null for a pipe, and for a source whose `read` has been wrapped, as it may change the bytes.
[[nodiscard]] inline SeekableRead* as_seekable(Source& source) {
  return source.read.target<SeekableRead>();
}

}  // namespace puzzlebench
