#include "puzzlebench/bench/puzzle/team.hpp"

#include <poll.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>

namespace puzzlebench {
namespace {

/// About as long as the workers take to start. Work that is not done by then is done again.
constexpr std::chrono::milliseconds kTimeAlone{1};

/// One thread reads and decodes this much in a tenth of that time.
constexpr std::uint64_t kShortInputBytes = std::uint64_t{64} << 10;

/// The size of a regular file, or of what is in a pipe on standard input whose writer has gone.
std::optional<std::uint64_t> bytes_at_hand(const std::string& input) {
  struct stat status{};
  const bool standard = input == "-";
  if ((standard ? ::fstat(STDIN_FILENO, &status) : ::stat(input.c_str(), &status)) != 0) return {};
  if (S_ISREG(status.st_mode)) return status.st_size;
  pollfd pipe{.fd = STDIN_FILENO};
  int bytes = 0;
  const bool closed = standard && ::poll(&pipe, 1, 0) == 1 && (pipe.revents & POLLHUP) != 0;
  if (closed && ::ioctl(STDIN_FILENO, FIONREAD, &bytes) == 0) return bytes;
  return {};
}

}  // namespace

const Workers& Team::start() {
  if (workers_) return *workers_;
  const int threads = threads_();
  return threads > 1 ? workers_.emplace(threads) : workers_.emplace();
}

void Team::run(Solving& solving, const Plan& plan) {
  if (!workers_) {
    if (alone_until_ == kNever) alone_until_ = Clock::now() + kTimeAlone;
    Plan brief = plan;
    brief.deadline = std::min(plan.deadline, alone_until_);
    solving.run(Workers(), brief);
    if (std::ranges::all_of(solving.results(), &Result::proven)) return;
  }
  solving.run(start(), plan);
}

bool are_short(std::span<const std::string> inputs) {
  std::uint64_t bytes = 0;
  for (const std::string& input : inputs) bytes += bytes_at_hand(input).value_or(kShortInputBytes);
  return bytes < kShortInputBytes;
}

}  // namespace puzzlebench
