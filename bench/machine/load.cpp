#include "puzzlebench/bench/machine/load.hpp"

#include <sched.h>

#include <algorithm>
#include <ctime>
#include <fstream>
#include <sstream>
#include <thread>

#include "puzzlebench/core/schedule/threads.hpp"
#include "puzzlebench/core/support/number.hpp"

namespace puzzlebench {
namespace {

struct Ticks {
  double all = 0;
  double idle = 0;
};

Ticks ticks_of_usable_cores() {
  const cpu_set_t usable = allowed_cores();
  Ticks ticks;
  std::ifstream stat("/proc/stat");
  for (std::string line; std::getline(stat, line) && line.starts_with("cpu");) {
    std::istringstream fields(line);
    std::string name;
    fields >> name;
    const std::optional<int> core = to_number<int>(name.substr(3));
    if (!core || !CPU_ISSET(*core, &usable)) continue;
    // The fields are user, nice, system, idle, iowait, irq, softirq and steal.
    double count = 0;
    for (int field = 0; field < 8 && fields >> count; ++field) {
      ticks.all += count;
      if (field == 3 || field == 4) ticks.idle += count;
    }
  }
  return ticks;
}

}  // namespace

double sample_other_load() {
  constexpr std::chrono::milliseconds kSampleTime{100};  // /proc/stat counts ten ticks in this.
  const Ticks before = ticks_of_usable_cores();
  std::this_thread::sleep_for(kSampleTime);
  const Ticks after = ticks_of_usable_cores();
  if (after.all <= before.all) return 0;
  return std::clamp(1 - (after.idle - before.idle) / (after.all - before.all), 0.0, 1.0);
}

void wait_for_idle_threads() {
  constexpr std::chrono::milliseconds kStep{1};
  constexpr std::clock_t kIdleStep = CLOCKS_PER_SEC / 5000;  // The CPU time of a fifth of a step.
  constexpr int kMostSteps = 50;  // A user's solver may keep a thread of its own busy.
  for (int step = 0; step < kMostSteps; ++step) {
    const std::clock_t before = std::clock();
    std::this_thread::sleep_for(kStep);
    if (std::clock() - before < kIdleStep) return;
  }
}

Seconds thread_cpu_time() {
  timespec time{};
  ::clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

}  // namespace puzzlebench
