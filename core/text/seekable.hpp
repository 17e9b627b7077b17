#pragma once

#include <cstdint>

#include "puzzlebench/core/text/source.hpp"

namespace puzzlebench {

/// The `read` of a source that can be read at any offset: a regular file, or text in memory.
struct SeekableRead {
  /// Fills part of a buffer and returns how much, which is 0 only at the end. Throws Error. Several
  /// threads may call it at once.
  std::function<std::size_t(std::uint64_t offset, std::span<char>)> read_at;
  std::uint64_t size = 0;  ///< The source's size when it was opened.
  /// Moves the position of the next read, and returns it. A file's position is its descriptor's,
  /// which copies of the source share, as does whoever gave us standard input.
  std::function<std::uint64_t(std::int64_t bytes)> move_by;

  [[nodiscard]] std::uint64_t position() const { return move_by(0); }
  void seek(std::uint64_t offset) const { move_by(static_cast<std::int64_t>(offset - position())); }

  std::size_t operator()(std::span<char> buffer) const {
    const std::size_t bytes = read_at(position(), buffer);
    move_by(static_cast<std::int64_t>(bytes));
    return bytes;
  }
};

/// Returns null for a pipe, and for a source whose `read` has been wrapped, since a wrapper may
/// change the bytes.
[[nodiscard]] inline const SeekableRead* as_seekable(const Source& source) {
  return source.read.target<SeekableRead>();
}

}  // namespace puzzlebench
