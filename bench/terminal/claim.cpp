#include "puzzlebench/bench/terminal/claim.hpp"

#include <fcntl.h>

#include <limits>

#include "puzzlebench/core/support/error.hpp"

namespace puzzlebench {

// Each name stands for one byte of its folder. A folder takes only shared locks, so we take one and
// then ask whether anybody else has it too. A folder that takes none is written unguarded.
Claim::Claim(const std::filesystem::path& path)
    : folder_(::open((path.parent_path() / ".").c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)) {
  const std::size_t hash = std::hash<std::string>()(path.filename().string());
  const auto byte = static_cast<off_t>(hash % std::numeric_limits<off_t>::max());
  struct flock lock{.l_type = F_RDLCK, .l_whence = SEEK_SET, .l_start = byte, .l_len = 1};
  if (::fcntl(folder_.get(), F_OFD_SETLK, &lock) != 0) return;
  lock.l_type = F_WRLCK;
  if (::fcntl(folder_.get(), F_OFD_GETLK, &lock) == 0 && lock.l_type != F_UNLCK) {
    throw Error(printable(path.string()) +
                " is already being written, by another run or for another flag; choose another"
                " output");
  }
}

// Closing is not enough while a forked child shares the descriptor.
Claim::~Claim() {
  struct flock all{.l_type = F_UNLCK, .l_whence = SEEK_SET};
  ::fcntl(folder_.get(), F_OFD_SETLK, &all);
}

}  // namespace puzzlebench
