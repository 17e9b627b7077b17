#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <vector>

// What a run stores of the build and the machine that made it.

namespace puzzlebench {

struct Cache {
  std::string type;
  int level = 0;
  std::uint64_t bytes = 0;
  int sharing = 0;  ///< How many logical CPUs use it.
};

/// A hardware thread.
struct LogicalCpu {
  int id = 0;    ///< The operating system's number for it.
  int core = 0;  ///< Its physical core.
  int socket = 0;
  int kind = 0;     ///< 0 is the fastest kind of core.
  int sibling = 0;  ///< It numbers the usable hyperthreads of one core, from 0.
};

/// The logical CPUs in the process's affinity mask.
struct Topology {
  /// They are in the order in which threads get them: one on each physical core before any sibling,
  /// faster kinds of core first, and socket by socket. Formats 1 and 2 lack them.
  std::vector<LogicalCpu> cpus{};

  /// This is false if hwloc was given another machine's topology. No thread can then be bound.
  bool of_this_machine = false;

  /// How many different cores, sockets or kinds there are.
  [[nodiscard]] int count(int LogicalCpu::* part) const {
    std::set<int> different;
    for (const LogicalCpu& cpu : cpus) different.insert(cpu.*part);
    return static_cast<int>(different.size());
  }

  /// The number of physical cores, if there are more logical CPUs than that.
  [[nodiscard]] std::optional<int> hyperthreads_after() const {
    const int cores = count(&LogicalCpu::core);
    return cores < std::ssize(cpus) ? std::optional(cores) : std::nullopt;
  }

  /// Whether some of this many threads have to share a physical core as hyperthreads.
  [[nodiscard]] bool needs_hyperthreads(int threads) const {
    return threads > hyperthreads_after().value_or(threads);
  }
};

struct Machine {
  std::string date;
  std::string version;
  std::string commit;
  std::string compiler;
  std::string flags;
  std::string program_sha256;
  bool optimised = true;
  std::string cpu;
  std::string target;
  int cpus = 1;
  int usable_cores = 1;  ///< The logical CPUs that the affinity mask and the quota allow.
  double mhz = 0;
  double other_load = 0;  ///< The fraction of the usable cores that other processes were using.
  std::string host{};
  bool frequency_scaling = false;
  std::vector<Cache> caches{};
  Topology topology{};
  std::optional<double> cpu_quota{};  ///< The control group's quota, in cores.

  /// A desktop's background tasks stay below this fraction of two cores. A busy loop is above it.
  static constexpr double kHeavyLoad = 0.3;

  [[nodiscard]] bool loaded() const { return other_load > kHeavyLoad; }
  [[nodiscard]] bool exceeds_quota(int threads) const {
    return threads > cpu_quota.value_or(threads);
  }
};

}  // namespace puzzlebench
