#include "puzzlebench/bench/scaling/work_stealing.hpp"

#include <algorithm>
#include <functional>
#include <numeric>
#include <queue>
#include <utility>
#include <vector>

#include "puzzlebench/generators/families/random.hpp"

namespace puzzlebench {
namespace {

/// The tasks that a core has yet to start.
struct TaskRange {
  std::size_t next = 0;
  std::size_t end = 0;
  double since = 0;  ///< When it came to that core.

  [[nodiscard]] bool empty() const { return next == end; }
};

/// The later half of a random core's range. Some task must be left.
TaskRange steal(std::vector<TaskRange>& ranges, Random& random) {
  std::vector<TaskRange*> victims;
  for (TaskRange& range : ranges) {
    if (!range.empty()) victims.push_back(&range);
  }
  TaskRange& victim = *random.pick(victims);
  const std::size_t middle = std::midpoint(victim.next, victim.end);
  return {middle, std::exchange(victim.end, middle), victim.since};
}

double replay_once(std::span<const double> tasks, int cores, Overheads overheads, Random random) {
  using FreeCore = std::pair<double, int>;  // From when, and which.
  std::priority_queue<FreeCore, std::vector<FreeCore>, std::greater<>> free_cores;
  for (int core = 0; core < cores; ++core) free_cores.emplace(0, core);
  std::vector<TaskRange> ranges(cores);
  ranges[0].end = tasks.size();

  double finish = 0;
  for (std::size_t started = 0; started < tasks.size(); ++started) {
    auto [now, core] = free_cores.top();
    free_cores.pop();
    TaskRange& own = ranges[core];
    if (own.empty()) {
      own = steal(ranges, random);
      now = own.since = std::max(now, own.since) + overheads.steal;
    }
    now += overheads.task + tasks[own.next++];
    finish = std::max(finish, now);
    free_cores.emplace(now, core);
  }
  return finish + overheads.steal;  // The loop's end is passed back to its first core.
}

}  // namespace

double replay_work_stealing(std::span<const double> tasks, int cores, Overheads overheads) {
  // Among many tasks chance evens out, and fewer replays will do.
  constexpr std::size_t kTasksInAllReplays = 4096;
  constexpr std::size_t kMostReplays = 16;
  const std::size_t replays =
      std::clamp<std::size_t>(kTasksInAllReplays / (tasks.size() + 1), 1, kMostReplays);
  double total = 0;
  for (std::size_t replay = 0; replay < replays; ++replay)
    total += replay_once(tasks, cores, overheads, Random(1, replay));
  return total / static_cast<double>(replays);
}

}  // namespace puzzlebench
