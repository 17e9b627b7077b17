#include "puzzlebench/core/text/source.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <iconv.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdint>
#include <memory>
#include <utility>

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

/// Drops a byte-order mark, and converts the text if the mark is that of UTF-16.
class Transcoder {
 public:
  explicit Transcoder(Source source) : source_(std::move(source)) {}

  std::size_t operator()(std::span<char> buffer) {
    if (!std::exchange(started_, true)) read_mark();
    if (!utf16_ && ready_.empty()) return ended_ ? 0 : source_.read(buffer);
    while (ready_.empty() && !ended_) {
      ended_ = !read_more(source_, raw_);
      convert();
    }
    const std::size_t size = ready_.copy(buffer.data(), buffer.size());
    ready_.erase(0, size);
    return size;
  }

 private:
  void read_mark() {
    while (raw_.size() < 3 && !ended_) ended_ = !read_more(source_, raw_);
    if (!raw_.starts_with("\xFF\xFE") && !raw_.starts_with("\xFE\xFF")) {
      ready_ = raw_.substr(raw_.starts_with("\xEF\xBB\xBF") ? 3 : 0);
      return;
    }
    iconv_t opened = ::iconv_open("UTF-8", raw_[0] == '\xFF' ? "UTF-16LE" : "UTF-16BE");
    if (reinterpret_cast<std::intptr_t>(opened) == -1) throw io_error("decode", source_.name);
    utf16_.reset(opened, ::iconv_close);
    raw_.erase(0, 2);
    convert();
  }

  /// Broken pairs and a stray last byte become U+FFFD, which the scanner then points at.
  void convert() {
    char* in = raw_.data();
    std::size_t left = raw_.size();
    while (left > 0) {
      std::array<char, 4096> block;
      char* out = block.data();
      std::size_t room = block.size();
      ::iconv(utf16_.get(), &in, &left, &out, &room);
      const int problem = left > 0 ? errno : 0;
      ready_.append(block.data(), out);
      if (problem == 0 || problem == E2BIG) continue;
      if (problem == EINVAL && !ended_) break;  // The rest of the character is still to come.
      append_utf8(kReplacementCharacter, ready_);
      const std::size_t unit = std::min<std::size_t>(left, 2);
      in += unit;
      left -= unit;
    }
    raw_.erase(0, raw_.size() - left);
  }

  Source source_;
  std::shared_ptr<void> utf16_;
  bool started_ = false;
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
  const auto read = [file, name](std::span<char> buffer) {
    for (;;) {
      const ssize_t size = ::read(file->get(), buffer.data(), buffer.size());
      if (size >= 0) return static_cast<std::size_t>(size);
      if (errno != EINTR) throw io_error("read", name);
    }
  };
  struct stat status{};
  return {name, read, ::fstat(file->get(), &status) == 0 && !S_ISREG(status.st_mode)};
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
  const bool interactive = source.interactive;
  return {std::move(name), Transcoder(std::move(source)), interactive};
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
