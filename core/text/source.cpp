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
#include "puzzlebench/core/text/seekable.hpp"
#include "puzzlebench/core/text/unicode.hpp"

namespace puzzlebench {
namespace {

constexpr std::string_view kUtf8Mark = "\xEF\xBB\xBF";

bool has_utf16_mark(std::string_view text) {
  return text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF");
}

/// The result of a system call that reads, which is made again if a signal interrupts it.
std::size_t bytes_read(const std::string& name, const auto& call) {
  for (;;) {
    const ssize_t bytes = call();
    if (bytes >= 0) return static_cast<std::size_t>(bytes);
    if (errno != EINTR) throw io_error("read", name);
  }
}

/// Throws if the file has shrunk. An early end alone proves nothing, because the files in
/// /sys overstate their size.
void refuse_if_shrunk(const Descriptor& file, const std::string& name, std::uint64_t size) {
  struct stat now{};
  if (::fstat(file.get(), &now) != 0 || std::cmp_greater_equal(now.st_size, size)) return;
  throw Error(
      fmt::format("{}: the file shrank while it was being read; it had {} bytes", name, size));
}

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
    if (!has_utf16_mark(raw_)) {
      ready_ = raw_.substr(raw_.starts_with(kUtf8Mark) ? kUtf8Mark.size() : 0);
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
  struct stat status{};
  if (::fstat(file->get(), &status) != 0) throw io_error("open", name);
  if (S_ISDIR(status.st_mode))
    throw Error("cannot read " + name + ": it is a folder, and not a file");
  const bool regular = S_ISREG(status.st_mode);
  if (!regular || status.st_size == 0 || ::lseek(file->get(), 0, SEEK_CUR) < 0) {
    const auto read = [file, name](std::span<char> buffer) {
      return bytes_read(name, [&] { return ::read(file->get(), buffer.data(), buffer.size()); });
    };
    return {name, read, !regular};
  }
  const auto size = static_cast<std::uint64_t>(status.st_size);
  const auto read_at = [file, name, size](std::uint64_t offset, std::span<char> buffer) {
    const std::size_t bytes = bytes_read(name, [&] {
      return ::pread(file->get(), buffer.data(), buffer.size(), static_cast<off_t>(offset));
    });
    if (bytes == 0 && offset < size) refuse_if_shrunk(*file, name, size);
    return bytes;
  };
  const auto move_by = [file](std::int64_t bytes) {
    return static_cast<std::uint64_t>(::lseek(file->get(), bytes, SEEK_CUR));
  };
  return {name, SeekableRead{read_at, size, move_by}};
}

Source text_source(std::string name, std::string_view text) {
  const auto read_at = [text](std::uint64_t offset, std::span<char> buffer) {
    return text.copy(buffer.data(), buffer.size(), std::min<std::uint64_t>(offset, text.size()));
  };
  const auto move_by = [position = std::uint64_t{0}](std::int64_t bytes) mutable {
    return position += static_cast<std::uint64_t>(bytes);
  };
  return {std::move(name), SeekableRead{read_at, text.size(), move_by}};
}

Source as_utf8(Source source) {
  if (const SeekableRead* const input = as_seekable(source)) {
    std::array<char, kUtf8Mark.size()> bytes{};
    const std::string_view start(bytes.data(), input->read_at(input->position(), bytes));
    if (start == kUtf8Mark) input->move_by(std::ssize(start));
    if (!has_utf16_mark(start)) return source;
  }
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
