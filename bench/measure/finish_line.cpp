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

double share_without_wait(std::span<const ThreadPace> threads, double fraction) {
  const double last = last_finish(threads);
  double present = 0;
  double waited = 0;
  for (const ThreadPace& thread : threads) {
    if (thread.finish <= 0) continue;
    ++present;
    waited += 1 - thread.finish / last;
  }
  return present > 0 ? 1 - (1 - fraction) * waited / present : 1;
}

}  // namespace puzzlebench
