#include "puzzlebench/core/schedule/threads.hpp"

#include <fmt/format.h>
#include <pthread.h>

#include <algorithm>
#include <atomic>
#include <memory>
#include <mutex>
#include <new>
#include <system_error>
#include <thread>
#include <vector>

#include "puzzlebench/core/support/error.hpp"

namespace puzzlebench {
namespace {

/// Idle threads that take as much memory as workers would, to test whether that many can start.
class StandIns {
 public:
  StandIns(int most, std::size_t stack_bytes) {
    threads_.reserve(most);
    ::pthread_attr_init(&attributes_);
    ::pthread_attr_setstacksize(&attributes_, stack_bytes);
  }
  StandIns(const StandIns&) = delete;
  StandIns& operator=(const StandIns&) = delete;
  ~StandIns() {
    closed_.unlock();
    for (const pthread_t thread : threads_) ::pthread_join(thread, nullptr);
    ::pthread_attr_destroy(&attributes_);
  }

  /// Returns an error number, or 0.
  int add() {
    pthread_t thread{};
    const int error = ::pthread_create(&thread, &attributes_, stand_in, this);
    if (error != 0) return error;
    threads_.push_back(thread);
    while (settled_ < threads_.size()) std::this_thread::yield();
    return 0;
  }

 private:
  static void* stand_in(void* address) {
    StandIns& team = *static_cast<StandIns*>(address);
    // At a thread's first allocation glibc may reserve far more than its stack takes.
    team.allocation_.reset(new (std::nothrow) char);
    ++team.settled_;
    const std::scoped_lock lock(team.gate_);
    return nullptr;
  }

  std::mutex gate_;
  std::unique_lock<std::mutex> closed_{gate_};
  pthread_attr_t attributes_{};
  std::vector<pthread_t> threads_;
  std::atomic<std::size_t> settled_ = 0;
  std::unique_ptr<char> allocation_;
};

}  // namespace

void require_threads(int threads, std::size_t stack_bytes) {
  // A real worker also allocates memory for its tasks, so each stand-in takes this much more.
  constexpr std::size_t kForItsTasks = std::size_t{2} << 20;
  StandIns stand_ins(threads, stack_bytes + kForItsTasks);
  for (int started = 1; started < threads; ++started) {
    if (const int error = stand_ins.add(); error != 0) {
      throw Error(fmt::format(
          "cannot start {} threads, only {}: {}. Ask for fewer, or raise the limit on memory "
          "(ulimit -v) or on processes (ulimit -u)",
          threads, started, std::generic_category().message(error)));
    }
  }
}

cpu_set_t allowed_cores() {
  cpu_set_t allowed{};
  ::sched_getaffinity(0, sizeof allowed, &allowed);
  return allowed;
}

void allow_cores(const cpu_set_t& mask) { ::sched_setaffinity(0, sizeof mask, &mask); }

cpu_set_t mask_of(std::span<const int> cores) {
  cpu_set_t mask{};
  for (const int core : cores) CPU_SET(core, &mask);
  return mask;
}

void leave_cores(std::span<const int> cores) {
  const cpu_set_t allowed = allowed_cores();
  cpu_set_t others = allowed;
  for (const int core : cores) {
    if (core >= 0) CPU_CLR(core, &others);
  }
  if (::sched_setaffinity(0, sizeof others, &others) == 0) allow_cores(allowed);
}

void CoreClaims::claim(int thread) {
  const std::scoped_lock lock(mutex_);
  if (cores_[thread] >= 0) return;
  if (std::ranges::count(cores_, ::sched_getcpu()) > 0) leave_cores(cores_);
  cores_[thread] = ::sched_getcpu();
}

}  // namespace puzzlebench
