#include "puzzlebench/bench/measure/cores.hpp"

#include <fmt/format.h>
#include <sched.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <sstream>
#include <thread>
#include <vector>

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
    // User, nice, system, idle, waiting for I/O, two kinds of interrupt, and stolen by the host.
    double count = 0;
    for (int field = 0; field < 8 && fields >> count; ++field) {
      ticks.all += count;
      if (field == 3 || field == 4) ticks.idle += count;
    }
  }
  return ticks;
}

/// Efficiency cores are told by their lower top frequency. A virtual machine shows none.
bool differ_in_kind() {
  constexpr double kLeastOfOneKind = 0.9;
  const cpu_set_t usable = allowed_cores();
  std::vector<double> tops;
  for (int core = 0; core < CPU_SETSIZE; ++core) {
    if (!CPU_ISSET(core, &usable)) continue;
    std::ifstream file(fmt::format("/sys/devices/system/cpu/cpu{}/cpufreq/cpuinfo_max_freq", core));
    if (double top = 0; file >> top) tops.push_back(top);
  }
  return !tops.empty() && std::ranges::min(tops) < kLeastOfOneKind * std::ranges::max(tops);
}

}  // namespace

double sample_other_load() {
  const Ticks before = ticks_of_usable_cores();
  std::this_thread::sleep_for(std::chrono::milliseconds(100));
  const Ticks after = ticks_of_usable_cores();
  if (after.all <= before.all) return 0;
  return std::clamp(1 - (after.idle - before.idle) / (after.all - before.all), 0.0, 1.0);
}

bool cores_are_alike(double other_load) {
  const cpu_set_t usable = allowed_cores();
  return other_load * CPU_COUNT(&usable) < 0.5 && !differ_in_kind();
}

void move_to_another_core() { leave_cores(std::array{::sched_getcpu()}); }

}  // namespace puzzlebench
