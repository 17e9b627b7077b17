#include "puzzlebench/core/text/text_buffer.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

#include "puzzlebench/core/text/tidy.hpp"

namespace puzzlebench {
namespace {

/// The size of one read. The text and the instances decoded from it stay in a core's own cache.
constexpr std::size_t kBlock = std::size_t{64} << 10;

/// The first read is smaller, because touching all the pages of a block takes longer than solving a
/// short input. It is as long as Scanner::head(), which an error in the first line needs whole.
constexpr std::size_t kFirstBlock = std::size_t{8} << 10;

}  // namespace

bool TextBuffer::refill(const Source& source) {
  if (begin_ > 0) {
    std::memmove(bytes_.data(), bytes_.data() + begin_, end_ - begin_);
    end_ -= std::exchange(begin_, 0);
  }
  const std::size_t block = bytes_read_ < kFirstBlock ? kFirstBlock : kBlock;
  const std::size_t wanted = end_ < block / 2 ? block - end_ : block;
  reserve(end_ + wanted);
  const std::size_t size = source.read({bytes_.data() + end_, wanted});
  end_ += size;
  bytes_read_ += size;
  return size > 0;
}

void TextBuffer::move_front(std::size_t size, TextBuffer& front) {
  std::swap(*this, front);
  assign(front.view().substr(size));
  front.end_ = front.begin_ + size;
}

void TextBuffer::prepend(std::string_view text) { assign(std::string(text).append(view())); }

void TextBuffer::assign(std::string_view text) {
  reserve(std::max(text.size(), kBlock));
  begin_ = 0;
  end_ = text.copy(bytes_.data(), text.size());
}

void TextBuffer::reserve(std::size_t size) {
  if (bytes_.size() < size + kTidyPadding) bytes_.resize(size + kTidyPadding);
}

}  // namespace puzzlebench
