#include "puzzlebench/bench/terminal/new_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>

#include <cerrno>
#include <cstdio>

#include "puzzlebench/core/support/error.hpp"

namespace puzzlebench {

namespace fs = std::filesystem;

template <class Make>
bool NewFile::take_hidden_name(const Make& make) {
  for (int attempt = 0; attempt == 0 || errno == EEXIST; ++attempt) {
    hidden_ = place_.parent_path() / fmt::format(".puzzlebench-{}-{}.tmp", ::getpid(), attempt);
    if (!make(hidden_)) continue;
    has_hidden_name_.emplace(hidden_);
    return true;
  }
  return false;
}

NewFile::NewFile(fs::path place, std::string name)
    : place_(std::move(place)), name_(std::move(name)), claim_(place_) {
  const auto create = [&](const std::string& path, int flags) {
    file_ = Descriptor(::open(path.c_str(), flags | O_RDWR | O_CLOEXEC, DEFFILEMODE));
    return static_cast<bool>(file_);
  };
  const auto create_named = [&](const std::string& path) { return create(path, O_CREAT | O_EXCL); };
  const bool nameless =
      create(place_.parent_path() / ".", O_TMPFILE) && fs::exists(path_by_descriptor());
  if (!nameless && !take_hidden_name(create_named)) throw io_error("write", name_);
  if (struct stat earlier{}; ::stat(place_.c_str(), &earlier) == 0) {
    ::fchmod(file_.get(), earlier.st_mode & ACCESSPERMS);
  }
}

NewFile::~NewFile() {
  if (has_hidden_name_) ::unlink(hidden_.c_str());
}

std::string NewFile::path_by_descriptor() const {
  return fmt::format("/proc/self/fd/{}", file_.get());
}

bool NewFile::link_as(const std::string& path) const {
  const std::string self = path_by_descriptor();
  return ::linkat(AT_FDCWD, self.c_str(), AT_FDCWD, path.c_str(), AT_SYMLINK_FOLLOW) == 0;
}

bool NewFile::move_to_place() {
  // A link cannot replace a file, and a rename needs a name.
  if (!has_hidden_name_) {
    if (link_as(place_)) return true;
    if (!take_hidden_name([&](const std::string& path) { return link_as(path); })) return false;
  }
  if (std::rename(hidden_.c_str(), place_.c_str()) != 0) return false;
  has_hidden_name_.reset();
  return true;
}

std::optional<std::string> NewFile::keep_elsewhere() const {
  const std::string name = fmt::format("puzzlebench-{}-{}", ::getpid(), place_.filename().string());
  std::error_code ignored;
  for (const fs::path& folder : {place_.parent_path(), fs::temp_directory_path(ignored)}) {
    std::string path = folder / name;
    if (link_as(path) || fs::copy_file(path_by_descriptor(), path, ignored)) return path;
  }
  return std::nullopt;
}

void NewFile::put_in_place() {
  // EINVAL is a file system that has nothing to sync.
  if (::fsync(file_.get()) != 0 && errno != EINVAL) throw io_error("write", name_);
  in_place_ = in_place_ || move_to_place();
  if (in_place_) return;
  const std::string failure = io_error("write", name_).what();
  const std::optional<std::string> kept = keep_elsewhere();
  throw Error(kept ? failure + "; the result is kept in " + printable(*kept) : failure);
}

}  // namespace puzzlebench
