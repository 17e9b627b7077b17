#include "puzzlebench/bench/terminal/output.hpp"

#include <fcntl.h>
#include <linux/magic.h>
#include <sys/stat.h>
#include <sys/vfs.h>

#include <cerrno>

#include "puzzlebench/bench/terminal/terminal.hpp"
#include "puzzlebench/core/support/error.hpp"
#include "puzzlebench/core/support/number.hpp"

namespace puzzlebench {

namespace fs = std::filesystem;

namespace {

constexpr std::size_t kBufferBytes = std::size_t{60} << 10;  // Fits in an empty pipe.

/// The links of /proc stand for open streams, and not for the files behind them.
bool is_in_proc(const fs::path& path) {
  struct statfs system{};
  return ::statfs((path.parent_path() / ".").c_str(), &system) == 0 &&
         system.f_type == PROC_SUPER_MAGIC;
}

/// Where a path leads, whether or not the last link's target exists.
fs::path follow_links(fs::path path) {
  constexpr int kMostLinks = 40;
  std::error_code not_a_link;
  for (int link = 0; link < kMostLinks; ++link) {
    const fs::path target = fs::read_symlink(path, not_a_link);
    if (not_a_link || is_in_proc(path)) break;
    path = path.parent_path() / target;
  }
  return path;
}

/// The descriptor of this process that a path stands for.
std::optional<int> descriptor_named(std::string_view path) {
  if (path == "-" || path == "/dev/stdout") return STDOUT_FILENO;
  const fs::path place = follow_links(path);
  std::error_code ignored;
  if (!fs::equivalent(place.parent_path(), "/proc/self/fd", ignored)) return std::nullopt;
  return to_number<int>(place.filename().string());
}

/// Only what was inherited for writing will do. Our own descriptors close on exec.
Descriptor duplicate(int number) {
  if (::fcntl(number, F_GETFD) == 0 && (::fcntl(number, F_GETFL) & O_ACCMODE) != O_RDONLY) {
    return Descriptor(::fcntl(number, F_DUPFD_CLOEXEC, 0));
  }
  errno = EBADF;
  return {};
}

void refuse_inputs(const struct stat& output, const std::string& name,
                   std::span<const std::string> inputs) {
  for (const std::string& input : inputs) {
    struct stat file{};
    const int found = input == "-" ? ::fstat(STDIN_FILENO, &file) : ::stat(input.c_str(), &file);
    if (found == 0 && file.st_dev == output.st_dev && file.st_ino == output.st_ino) {
      throw Error(name + " is also an input, which would be lost; choose another output");
    }
  }
}

}  // namespace

bool names_standard_output(std::string_view path) {
  return descriptor_named(path) == STDOUT_FILENO;
}

Output::Output(const std::string& path, std::span<const std::string> inputs) {
  const std::optional<int> number = descriptor_named(path.empty() ? "-" : path);
  name_ = number == STDOUT_FILENO ? "standard output" : printable(path);
  struct stat earlier{};
  const bool exists = (number ? ::fstat(*number, &earlier) : ::stat(path.c_str(), &earlier)) == 0;
  if (!exists && errno != ENOENT) throw io_error("write", name_);
  if (S_ISREG(earlier.st_mode)) refuse_inputs(earlier, name_, inputs);

  if (number) {
    stream_ = duplicate(*number);
  } else if (const fs::path place = follow_links(path);
             exists && (!S_ISREG(earlier.st_mode) || is_in_proc(place))) {
    stream_ = Descriptor(::open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC));
  } else if (!exists || ::access(path.c_str(), W_OK) == 0) {
    file_.emplace(place, name_);
    begin_saving();
  }
  if (descriptor() < 0) throw io_error("write", name_);
}

void Output::write(std::string_view text) {
  if (buffer_.size() + text.size() > kBufferBytes) flush();
  if (text.size() > kBufferBytes) return write_unbuffered(text);
  buffer_ += text;
}

void Output::flush() { write_unbuffered(std::exchange(buffer_, {})); }

void Output::write_unbuffered(std::string_view text) {
  while (!text.empty()) {
    const ssize_t size = ::write(descriptor(), text.data(), text.size());
    if (size < 0 && errno == EPIPE) return;  // Nobody listens, but there are files to save.
    if (size < 0 && errno != EINTR) throw io_error("write", name_);
    if (size > 0) text.remove_prefix(size);
  }
}

void Output::commit() {
  flush();
  if (file_) file_->put_in_place();
}

void write_file(const std::string& path, std::string_view text) {
  Output output(path);
  output.write(text);
  output.commit();
}

void print(std::string_view text) {
  try {
    write_file("-", text);
  } catch (const Error& error) {
    if (!is_saving()) throw;
    if (fail_at_exit()) complain(error.what());
  }
}

void make_folder(const fs::path& path) {
  begin_saving();
  std::error_code error;
  fs::create_directories(path, error);
  errno = error.value();
  if (error) throw io_error("make the folder", printable(path.string()));
}

void require_empty_folder(const fs::path& path) {
  begin_saving();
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
  const Claim claim(path / "");
  require_empty_folder(path);  // Another run may have filled it before the claim.
  try {
    for (const NamedText& file : files) write_file(path / file.name, file.text);
  } catch (const Error&) {
    for (const NamedText& file : files) ::unlink((path / file.name).c_str());
    throw;
  }
}

}  // namespace puzzlebench
