#include "puzzlebench/bench/measure/finish_line.hpp"

#include <algorithm>

namespace puzzlebench {
namespace {

double last_finish(std::span<const ThreadPace> threads) {
  return std::ranges::max(threads, {}, &ThreadPace::finish).finish;
}

}  // namespace

void FinishLine::start() {
  std::ranges::fill(paces_, ThreadPace{});
  start_ = Clock::now();
}

void FinishLine::cross() {
  ThreadPace& pace = paces_[workers_.current()];
  pace = {pace.pieces + 1, Seconds(Clock::now() - start_).count()};
}

void FinishLine::observe(BatchUnit /*unit*/, TaskRunner& runner,
                         FunctionRef<void(TaskRunner&)> body) {
  body(runner);
  cross();
}

double share_at_joint_pace(std::span<const ThreadPace> threads) {
  double pieces = 0;
  double pace = 0;
  for (const ThreadPace& thread : threads) {
    if (thread.finish <= 0) continue;
    pieces += thread.pieces;
    pace += thread.pieces / thread.finish;
  }
  return pace > 0 ? pieces / pace / last_finish(threads) : 1;
}

// A whole pass would last about `first / fraction`. The chance that this slice's straggler is the
// one at its end is the straggler's part of that, so a giant instance is never discounted.
double share_without_wait(std::span<const ThreadPace> threads, double fraction) {
  const double last = last_finish(threads);
  double first = last;
  double present = 0;
  double waited = 0;
  for (const ThreadPace& thread : threads) {
    if (thread.finish <= 0) continue;
    first = std::min(first, thread.finish);
    ++present;
    waited += 1 - thread.finish / last;
  }
  if (present == 0) return 1;
  const double chance = std::min(fraction * last / first, 1.0);
  return 1 - (1 - chance) * waited / present;
}

}  // namespace puzzlebench
