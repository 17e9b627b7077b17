#include "puzzlebench/bench/terminal/output.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>

#include <cerrno>
#include <cstdio>

#include "puzzlebench/core/support/error.hpp"
#include "puzzlebench/core/text/unicode.hpp"

namespace puzzlebench {

namespace fs = std::filesystem;

namespace {

constexpr std::size_t kBufferBytes = std::size_t{60} << 10;  // Fits in an empty pipe.

/// Where a path leads, whether or not the last link's target exists.
fs::path follow_links(fs::path path) {
  constexpr int kMostLinks = 40;
  std::error_code not_a_link;
  for (int link = 0; link < kMostLinks; ++link) {
    const fs::path target = fs::read_symlink(path, not_a_link);
    if (not_a_link) break;
    path = path.parent_path() / target;
  }
  return path;
}

}  // namespace

bool names_standard_output(std::string_view path) { return path == "-" || path == "/dev/stdout"; }

Output::Output(const std::string& path, std::span<const std::string> inputs) {
  const bool standard = path.empty() || names_standard_output(path);
  name_ = standard ? "standard output" : printable(path);
  struct stat earlier{};
  const bool exists = !standard && ::stat(path.c_str(), &earlier) == 0;
  if (standard) {
    file_ = Descriptor(::fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0));
  } else if (exists && !S_ISREG(earlier.st_mode)) {
    file_ = Descriptor(::open(path.c_str(), O_WRONLY | O_CLOEXEC));
  } else if (exists ? ::access(path.c_str(), W_OK) == 0 : errno == ENOENT) {
    for (const std::string& input : inputs) {
      std::error_code ignored;
      if (fs::equivalent(input == "-" ? "/dev/stdin" : input, path, ignored)) {
        throw Error(name_ + " is also an input, which would be lost; choose another output");
      }
    }
    place_ = follow_links(path);
    open_temporary();
    if (file_ && exists) ::fchmod(file_.get(), earlier.st_mode & ACCESSPERMS);
  }
  if (!file_) throw io_error("write", name_);
}

void Output::open_temporary() {
  for (int attempt = 0; !file_ && (attempt == 0 || errno == EEXIST); ++attempt) {
    temporary_ = place_.parent_path() / fmt::format(".puzzlebench-{}-{}.tmp", ::getpid(), attempt);
    file_ = Descriptor(
        ::open(temporary_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, DEFFILEMODE));
  }
  if (file_) cleanup_.emplace(temporary_);
}

Output::~Output() {
  if (cleanup_) ::unlink(temporary_.c_str());
}

void Output::write(std::string_view text) {
  if (buffer_.size() + text.size() > kBufferBytes) flush();
  if (text.size() > kBufferBytes) return write_through(text);
  buffer_ += text;
}

void Output::flush() { write_through(std::exchange(buffer_, {})); }

void Output::write_through(std::string_view text) {
  while (!text.empty()) {
    const ssize_t size = ::write(file_.get(), text.data(), text.size());
    if (size < 0 && errno != EINTR) throw io_error("write", name_);
    if (size > 0) text.remove_prefix(size);
  }
}

void Output::commit() {
  flush();
  if (!file_.close() || (cleanup_ && std::rename(temporary_.c_str(), place_.c_str()) != 0)) {
    throw io_error("write", name_);
  }
  cleanup_.reset();
}

void write_file(const std::string& path, std::string_view text) {
  Output output(path);
  output.write(text);
  output.commit();
}

void print(std::string_view text) { write_file("-", text); }

void make_folder(const fs::path& path) {
  std::error_code error;
  fs::create_directories(path, error);
  errno = error.value();
  if (error) throw io_error("make the folder", printable(path.string()));
}

void require_empty_folder(const fs::path& path) {
  const std::string name = printable(path.string());
  std::error_code ignored;
  if (fs::is_directory(path, ignored) && !fs::is_empty(path, ignored)) {
    throw Error(name + " already has files in it; choose a new or an empty folder");
  }
  fs::path nearest = fs::absolute(path, ignored);
  while (nearest.has_relative_path() && !fs::exists(nearest, ignored)) {
    nearest = nearest.parent_path();
  }
  if (::access((nearest / ".").c_str(), W_OK) != 0) throw io_error("write in", name);
}

void write_folder(const fs::path& path, std::span<const NamedText> files) {
  defer_interrupts();
  require_empty_folder(path);
  make_folder(path);
  try {
    for (const NamedText& file : files) write_file(path / file.name, file.text);
  } catch (const Error&) {
    for (const NamedText& file : files) ::unlink((path / file.name).c_str());
    throw;
  }
}

}  // namespace puzzlebench
