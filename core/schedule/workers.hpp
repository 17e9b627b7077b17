#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <memory>

#include "puzzlebench/core/search/task_runner.hpp"
#include "puzzlebench/core/support/named.hpp"

namespace puzzlebench {

/// Returns how many cores this process may use, given its affinity mask and its control group's
/// quota.
[[nodiscard]] int usable_cores();

/// oneTBB's ways of cutting a loop into chunks.
enum class Partitioner { automatic, simple, fixed, affinity };

inline constexpr std::array<Named<Partitioner>, 4> kPartitioners{{
    {"auto", Partitioner::automatic},
    {"simple", Partitioner::simple},
    {"static", Partitioner::fixed},
    {"affinity", Partitioner::affinity},
}};

struct Chunking {
  std::size_t grain = 1;
  /// Search tasks differ in size by orders of magnitude, so by default any one can be stolen.
  Partitioner partitioner = Partitioner::simple;

  bool operator==(const Chunking&) const = default;
};

/// Each thread calls these as it joins a team's work and as it leaves, which it may do many times.
struct ThreadHooks {
  std::function<void(int thread)> on_entry;
  std::function<void()> on_exit;
};

/// A team of threads. This is the only class that calls oneTBB. Its loops may be nested.
class Workers {
 public:
  /// Teams of up to this many threads can exist at the same time, and be created in any order.
  static constexpr int kMostThreads = 1024;

  /// Uses the calling thread alone, without oneTBB.
  Workers();
  /// Starts a oneTBB arena, which may have more threads than there are cores. Throws Error if they
  /// cannot start.
  explicit Workers(int threads);
  /// Starts an arena with hooks, which can bind its threads to cores.
  Workers(int threads, ThreadHooks hooks);
  ~Workers();

  /// Returns an arena for several threads, or the calling thread alone for one.
  [[nodiscard]] static Workers of(int threads) {
    return threads > 1 ? Workers(threads) : Workers();
  }

  /// The team's size. It is less than was asked for if the program has put its own limit on oneTBB.
  [[nodiscard]] int threads() const { return threads_; }

  /// The calling thread's index in the team, from 0. It is valid only inside a loop or `enter`.
  [[nodiscard]] int current() const;

  /// Runs `body` as one of the team, which makes the loops inside it cheaper to start.
  void enter(FunctionRef<void()> body) const;

  /// Wakes the threads, and waits briefly for each to run on a core of its own. A sleeping thread
  /// loses its core, which would slow a short loop that is about to be timed.
  void gather() const;

  /// Runs `body`, during which the caller helps only with the loops that `body` starts.
  void isolate(FunctionRef<void()> body) const;

  /// Runs task(0) to task(count - 1) and waits.
  void for_each(std::size_t count, Task task, Chunking chunking = {}) const;

  /// Like for_each, but with lazy binary splitting: tasks run in order, and half of those that are
  /// left are offered whenever a thread is idle. While all threads are busy, it costs no more than
  /// a plain loop.
  void for_each_lazily(std::size_t count, Task task) const;

  /// Whether some thread is in neither a loop's task nor a pipeline's stage.
  [[nodiscard]] bool any_idle() const;

  /// How many items a pipeline holds at once.
  [[nodiscard]] std::size_t slots() const;

  /// Streams items through numbered slots until `fill` returns false. Items are filled one at a
  /// time, processed in parallel, and drained one at a time in the order of filling.
  void pipeline(FunctionRef<bool(std::size_t slot)> fill, Task process, Task drain) const;

  /// This pipeline has two more stages after `fill`: items are prepared in parallel, and then
  /// checked one at a time in the order of filling.
  void pipeline(FunctionRef<bool(std::size_t slot)> fill, Task prepare, Task check, Task process,
                Task drain) const;

 private:
  struct Arena;
  std::unique_ptr<Arena> arena_;
  int threads_ = 1;
};

}  // namespace puzzlebench
