#include "puzzlebench/core/text/source.hpp"

#include <fcntl.h>
#include <fmt/format.h>

#include <array>
#include <cerrno>
#include <memory>

#include "puzzlebench/core/support/descriptor.hpp"
#include "puzzlebench/core/support/error.hpp"
#include "puzzlebench/core/text/unicode.hpp"

namespace puzzlebench {
namespace {

/// Appends one read to `out`, and returns false at the end.
bool read_more(const Source& source, std::string& out) {
  std::array<char, 16384> block;
  const std::size_t size = source.read(block);
  out.append(block.data(), size);
  return size > 0;
}

class Transcoder {
 public:
  explicit Transcoder(Source source) : source_(std::move(source)) {}

  std::size_t operator()(std::span<char> buffer) {
    if (encoding_ == Encoding::unknown) detect();
    if (encoding_ == Encoding::utf8 && ready_.empty()) return ended_ ? 0 : source_.read(buffer);
    while (ready_.empty() && !(ended_ && raw_.empty())) convert_more();
    const std::size_t size = ready_.copy(buffer.data(), buffer.size());
    ready_.erase(0, size);
    return size;
  }

 private:
  enum class Encoding { unknown, utf8, utf16_little, utf16_big };

  void detect() {
    while (raw_.size() < 3 && !ended_) ended_ = !read_more(source_, raw_);
    if (raw_.starts_with("\xFF\xFE") || raw_.starts_with("\xFE\xFF")) {
      encoding_ = raw_[0] == '\xFF' ? Encoding::utf16_little : Encoding::utf16_big;
      raw_.erase(0, 2);
    } else {
      encoding_ = Encoding::utf8;
      ready_ = raw_.substr(raw_.starts_with("\xEF\xBB\xBF") ? 3 : 0);
      raw_.clear();
    }
  }

  [[nodiscard]] char32_t unit_at(std::size_t at) const {
    const char32_t first = static_cast<unsigned char>(raw_[at]);
    const char32_t second = static_cast<unsigned char>(raw_[at + 1]);
    return encoding_ == Encoding::utf16_little ? second << 8 | first : first << 8 | second;
  }

  /// Broken pairs and a stray last byte become U+FFFD, which the scanner then points at.
  void convert_more() {
    const auto is_high = [](char32_t unit) { return (unit & 0xFC00) == 0xD800; };
    const auto is_low = [](char32_t unit) { return (unit & 0xFC00) == 0xDC00; };
    if (!ended_) ended_ = !read_more(source_, raw_);
    std::size_t at = 0;
    for (; at + 2 <= raw_.size(); at += 2) {
      char32_t value = unit_at(at);
      const bool has_next = at + 4 <= raw_.size();
      if (is_high(value) && !has_next && !ended_) break;
      if (is_high(value) && has_next && is_low(unit_at(at + 2))) {
        at += 2;
        value = 0x10000 + ((value & 0x3FF) << 10 | (unit_at(at) & 0x3FF));
      } else if (is_high(value) || is_low(value)) {
        value = kReplacementCharacter;
      }
      append_utf8(value, ready_);
    }
    raw_.erase(0, at);
    if (ended_ && !raw_.empty()) {
      append_utf8(kReplacementCharacter, ready_);
      raw_.clear();
    }
  }

  Source source_;
  Encoding encoding_ = Encoding::unknown;
  bool ended_ = false;
  std::string raw_;
  std::string ready_;
};

}  // namespace

Source open_source(const std::string& path) {
  const bool standard = path == "-";
  const std::string name = standard ? "<stdin>" : printable(path);
  auto file = std::make_shared<Descriptor>(standard ? ::fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                                                    : ::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!*file) throw io_error("open", name);
  return {name, [file, name](std::span<char> buffer) {
            for (;;) {
              const ssize_t size = ::read(file->get(), buffer.data(), buffer.size());
              if (size >= 0) return static_cast<std::size_t>(size);
              if (errno != EINTR) throw io_error("read", name);
            }
          }};
}

Source text_source(std::string name, std::string_view text) {
  return {std::move(name), [text](std::span<char> buffer) mutable {
            const std::size_t size = text.copy(buffer.data(), buffer.size());
            text.remove_prefix(size);
            return size;
          }};
}

Source as_utf8(Source source) {
  std::string name = source.name;
  return {std::move(name), Transcoder(std::move(source))};
}

std::string read_whole(const Source& source, std::size_t limit) {
  std::string text;
  while (read_more(source, text)) {
    if (text.size() > limit) {
      throw Error(fmt::format("{}: larger than the limit of {} MiB", source.name, limit >> 20));
    }
  }
  return text;
}

}  // namespace puzzlebench
