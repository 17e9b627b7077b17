#include "puzzlebench/core/schedule/workers.hpp"

#include <oneapi/tbb/blocked_range.h>
#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/parallel_invoke.h>
#include <oneapi/tbb/parallel_pipeline.h>
#include <oneapi/tbb/spin_mutex.h>
#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_scheduler_observer.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <chrono>
#include <cmath>
#include <mutex>
#include <numeric>
#include <optional>
#include <span>
#include <thread>
#include <vector>

#include "puzzlebench/core/schedule/quota.hpp"
#include "puzzlebench/core/schedule/threads.hpp"
#include "puzzlebench/core/support/clock.hpp"

namespace puzzlebench {
namespace {

/// How long threads wait for each other to reach separate cores. Every parallel command pays the
/// first wait, so it is short. The second comes before the clock starts, so it can be longer.
constexpr std::chrono::milliseconds kWaitAtStart{1};
constexpr std::chrono::milliseconds kWaitBeforeTiming{10};

/// With several items for each thread, one slow item does not leave the other threads idle.
constexpr std::size_t kSlotsPerThread = 4;

/// Hands out the slot that was freed last, which is likely still in the taker's cache.
class FreeSlots {
 public:
  explicit FreeSlots(std::size_t count) : free_(count) {
    std::iota(free_.rbegin(), free_.rend(), 0);
  }

  std::size_t take() {
    const std::scoped_lock lock(mutex_);
    const std::size_t slot = free_.back();
    free_.pop_back();
    return slot;
  }

  void give_back(std::size_t slot) {
    const std::scoped_lock lock(mutex_);
    free_.push_back(slot);
  }

 private:
  std::mutex mutex_;
  std::vector<std::size_t> free_;
};

/// Whether one thread has work. Others read it often, so it has a cache line to itself.
struct alignas(64) Activity {
  std::atomic<bool> busy = false;
};

/// Sets the calling thread's activity for a scope.
class ActivityScope {
 public:
  ActivityScope(std::vector<Activity>& threads, bool busy)
      : busy_(threads[tbb::this_task_arena::current_thread_index() % threads.size()].busy),
        before_(busy_.exchange(busy, std::memory_order_relaxed)) {}
  ActivityScope(const ActivityScope&) = delete;
  ActivityScope& operator=(const ActivityScope&) = delete;
  ~ActivityScope() { busy_.store(before_, std::memory_order_relaxed); }

 private:
  std::atomic<bool>& busy_;
  bool before_;
};

/// Which thread ran each chunk of the last loop. Only one loop at a time can follow it.
struct Affinity {
  tbb::spin_mutex in_use;
  tbb::affinity_partitioner history;
};

void parallel_for(std::size_t count, Task task, Chunking chunking, Affinity& affinity) {
  const tbb::blocked_range<std::size_t> all(0, count, chunking.grain);
  const auto body = [&](const tbb::blocked_range<std::size_t>& chunk) {
    for (std::size_t index = chunk.begin(); index < chunk.end(); ++index) task(index);
  };
  switch (chunking.partitioner) {
    case Partitioner::automatic: return tbb::parallel_for(all, body, tbb::auto_partitioner());
    case Partitioner::simple: return tbb::parallel_for(all, body, tbb::simple_partitioner());
    case Partitioner::fixed: return tbb::parallel_for(all, body, tbb::static_partitioner());
    case Partitioner::affinity: break;
  }
  tbb::spin_mutex::scoped_lock lock;
  tbb::affinity_partitioner fresh;
  tbb::parallel_for(all, body, lock.try_acquire(affinity.in_use) ? affinity.history : fresh);
}

/// Linux may start or wake a thread on its waker's core and leave the two to share it for
/// milliseconds, which is all the time that many jobs take. So the threads meet, and move apart.
void move_to_separate_cores(int threads, Seconds patience) {
  const Clock::time_point enough = from_now(patience);
  CoreClaims cores(threads);
  cores.claim(tbb::this_task_arena::current_thread_index());
  std::atomic<int> arrived = 0;
  const auto arrive = [&](int /*index*/) {
    cores.claim(tbb::this_task_arena::current_thread_index());
    ++arrived;
    while (arrived < threads && Clock::now() < enough) std::this_thread::yield();
  };
  tbb::parallel_for(0, threads, arrive, tbb::simple_partitioner());
}

class HookObserver final : public tbb::task_scheduler_observer {
 public:
  HookObserver(tbb::task_arena& arena, ThreadHooks hooks)
      : task_scheduler_observer(arena), hooks_(std::move(hooks)) {
    observe(true);
  }
  ~HookObserver() override { observe(false); }

  void on_scheduler_entry(bool /*is_worker*/) override {
    hooks_.on_entry(tbb::this_task_arena::current_thread_index());
  }
  void on_scheduler_exit(bool /*is_worker*/) override { hooks_.on_exit(); }

 private:
  ThreadHooks hooks_;
};

/// After `fill`, the stages are parallel and serial in turn. `team` may be null.
void run_pipeline(auto* team, std::size_t slots, FunctionRef<bool(std::size_t)> fill,
                  std::span<const Task> stages) {
  if (team == nullptr) {
    while (fill(0)) {
      for (const Task& stage : stages) stage(0);
    }
    return;
  }
  using enum tbb::filter_mode;
  FreeSlots free(slots);
  auto chain =
      tbb::make_filter<void, std::size_t>(serial_in_order, [&](tbb::flow_control& control) {
        const ActivityScope working(team->activity, true);
        const std::size_t slot = free.take();
        if (!fill(slot)) control.stop();
        return slot;
      });
  const auto run = [&](const Task& stage, std::size_t slot) {
    const ActivityScope working(team->activity, true);
    stage(slot);
    return slot;
  };
  for (std::size_t at = 0; at + 1 < stages.size(); ++at) {
    chain = chain & tbb::make_filter<std::size_t, std::size_t>(
                        at % 2 == 0 ? parallel : serial_in_order,
                        [&, at](std::size_t slot) { return run(stages[at], slot); });
  }
  const auto last = tbb::make_filter<std::size_t, void>(
      serial_in_order, [&](std::size_t slot) { free.give_back(run(stages.back(), slot)); });
  team->arena.execute([&] { tbb::parallel_pipeline(slots, chain & last); });
}

/// Returns how many of `wanted` threads oneTBB will run, after checking that they can start.
int secure_threads(int wanted) {
  using Control = tbb::global_control;
  const auto allowed = static_cast<int>(Control::active_value(Control::max_allowed_parallelism));
  const int threads = std::min(wanted, allowed);
  require_threads(threads, Control::active_value(Control::thread_stack_size));
  return threads;
}

}  // namespace

int usable_cores() {
  static const std::optional<double> quota = cores_in_quota();
  const int cores = tbb::info::default_concurrency();
  return std::min(cores, static_cast<int>(std::ceil(quota.value_or(cores))));
}

struct Workers::Arena {
  Arena(int wanted, std::optional<ThreadHooks> hooks)
      : limit(tbb::global_control::max_allowed_parallelism, std::max(wanted, kMostThreads)),
        threads(secure_threads(wanted)),
        arena(threads),
        activity(threads) {
    if (hooks) observer.emplace(arena, std::move(*hooks));
    arena.execute([&] { move_to_separate_cores(threads, kWaitAtStart); });
  }

  [[nodiscard]] bool any_idle() const {
    return std::ranges::any_of(activity, [](const Activity& thread) {
      return !thread.busy.load(std::memory_order_relaxed);
    });
  }

  void run_lazily(std::size_t begin, std::size_t end, Task task) {
    const ActivityScope working(activity, true);
    while (begin < end && (begin + 1 == end || !any_idle())) task(begin++);
    if (begin == end) return;
    const ActivityScope waiting(activity, false);
    const std::size_t middle = std::midpoint(begin, end);
    // The last function is the one that this thread starts on.
    tbb::parallel_invoke([&] { run_lazily(middle, end, task); },
                         [&] { run_lazily(begin, middle, task); });
  }

  // Without this limit, an arena gets no more threads than there are cores. All teams set the same
  // one, since oneTBB obeys the least limit in force, and sizes its pool once by the first.
  tbb::global_control limit;
  int threads;
  tbb::task_arena arena;
  std::vector<Activity> activity;
  Affinity affinity;
  std::optional<HookObserver> observer;
};

Workers::Workers() = default;
Workers::Workers(int threads)
    : arena_(std::make_unique<Arena>(threads, std::nullopt)), threads_(arena_->threads) {}
Workers::Workers(int threads, ThreadHooks hooks)
    : arena_(std::make_unique<Arena>(threads, std::move(hooks))), threads_(arena_->threads) {}
Workers::~Workers() = default;

int Workers::current() const { return arena_ ? tbb::this_task_arena::current_thread_index() : 0; }

void Workers::enter(FunctionRef<void()> body) const {
  if (!arena_) return body();
  arena_->arena.execute(body);
}

void Workers::gather() const {
  if (arena_) enter([&] { move_to_separate_cores(threads_, kWaitBeforeTiming); });
}

void Workers::isolate(FunctionRef<void()> body) const {
  if (!arena_) return body();
  enter([&] { tbb::this_task_arena::isolate(body); });
}

void Workers::for_each(std::size_t count, Task task, Chunking chunking) const {
  if (!arena_) return TaskRunner().run(count, task);
  const auto marked = [&](std::size_t index) {
    const ActivityScope working(arena_->activity, true);
    task(index);
  };
  enter([&] {
    const ActivityScope waiting(arena_->activity, false);
    parallel_for(count, marked, chunking, arena_->affinity);
  });
}

void Workers::for_each_lazily(std::size_t count, Task task) const {
  if (!arena_) return TaskRunner().run(count, task);
  enter([&] { arena_->run_lazily(0, count, task); });
}

bool Workers::any_idle() const { return arena_ && arena_->any_idle(); }

std::size_t Workers::slots() const {
  return arena_ ? kSlotsPerThread * static_cast<std::size_t>(threads_) : 1;
}

void Workers::pipeline(FunctionRef<bool(std::size_t)> fill, Task process, Task drain) const {
  run_pipeline(arena_.get(), slots(), fill, std::array{process, drain});
}

void Workers::pipeline(FunctionRef<bool(std::size_t)> fill, Task prepare, Task check, Task process,
                       Task drain) const {
  run_pipeline(arena_.get(), slots(), fill, std::array{prepare, check, process, drain});
}

}  // namespace puzzlebench
