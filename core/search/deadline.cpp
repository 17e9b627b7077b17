#include "puzzlebench/core/search/deadline.hpp"

#include <ctime>

namespace puzzlebench {
namespace {

/// Checks that are closer together than this write nothing, so threads do not contend.
constexpr std::chrono::milliseconds kTick{1};

/// A shorter gap may be an ordinary wait for a core, and counts against the deadline.
constexpr std::chrono::milliseconds kLeastSuspension{200};

Seconds process_cpu_time() { return Seconds(static_cast<double>(std::clock()) / CLOCKS_PER_SEC); }

}  // namespace

bool Deadline::look() {
  if (const Clock::time_point now = Clock::now(); now - last_look_.load() < kTick) {
    return now > end_.load();
  }
  const std::scoped_lock lock(mutex_);
  const Seconds cpu = process_cpu_time();
  const Clock::time_point now = Clock::now();
  const Seconds asleep = now - last_look_.load() - (cpu - cpu_at_last_look_.value_or(cpu));
  if (asleep > kLeastSuspension) {
    end_ = end_.load() + std::chrono::duration_cast<Clock::duration>(asleep);
  }
  cpu_at_last_look_ = cpu;
  last_look_ = now;  // This comes last, so that a thread which sees it also sees the new end.
  return now > end_.load();
}

}  // namespace puzzlebench
