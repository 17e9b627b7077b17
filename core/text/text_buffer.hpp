#pragma once

#include <string_view>
#include <vector>

#include "puzzlebench/core/text/source.hpp"

namespace puzzlebench {

/// A window on a stream. kTidyPadding readable bytes always follow the view.
class TextBuffer {
 public:
  [[nodiscard]] std::string_view view() const { return {bytes_.data() + begin_, end_ - begin_}; }

  void consume(std::size_t size) { begin_ += size; }

  /// Adds one read to the view, which may move. Returns false at the end of the source.
  bool refill(const Source& source);

  /// Moves the first `size` bytes into `front`, which they replace. It swaps storage instead of
  /// copying them.
  void move_front(std::size_t size, TextBuffer& front);

  /// Puts `text` before the view.
  void prepend(std::string_view text);

 private:
  void assign(std::string_view text);
  void reserve(std::size_t size);

  std::vector<char> bytes_;
  std::size_t begin_ = 0;
  std::size_t end_ = 0;
  std::size_t bytes_read_ = 0;
};

}  // namespace puzzlebench
