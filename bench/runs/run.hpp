#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

// What `bench` and `compare` measure and store. All times are in seconds.

namespace puzzlebench {

inline constexpr std::string_view kSerial = "serial";
inline constexpr std::string_view kWeakSuffix = "+weak";

/// One configuration. No part holds a '/'.
struct Key {
  std::string puzzle;
  std::string dataset;
  std::string solver;
  std::string schedule{kSerial};  ///< With any options, as in "search+grain=8+weak".
  int threads = 1;

  [[nodiscard]] std::string name() const {
    return puzzle + '/' + dataset + '/' + solver + '/' + schedule +
           "/threads:" + std::to_string(threads);
  }
  [[nodiscard]] bool serial() const { return schedule == kSerial; }
  [[nodiscard]] bool weak() const { return schedule.ends_with(kWeakSuffix); }
  bool operator==(const Key&) const = default;
};

/// The mean of `iterations` passes over the instances.
struct Timing {
  double seconds = 0;
  double cpu_seconds = 0;
  std::uint64_t iterations = 1;
};

struct Repetition {
  Timing timing;
  std::uint64_t work = 0;  ///< Of one pass.
  double startup = 0;      ///< The part of a pass that an outside program spends on starting.
};

/// Why a configuration has no figures.
struct Failure {
  bool out_of_time = false;  ///< If not, it answered wrongly or not at all.
  std::string message;
  double seconds = 0;        ///< How long it was given.
  std::uint64_t solved = 0;  ///< How far it came in that time.
};

/// From an instrumented pass, apart from the timed ones.
struct TaskProfile {
  std::vector<double> busy;  ///< For each worker.
  double elapsed = 0;
  double critical_path = 0;
  std::uint64_t tasks = 0;
};

/// From a pass that solves and times each instance by itself.
struct InstanceTimes {
  double median = 0;
  double p99 = 0;
  double worst = 0;
  std::uint64_t worst_case = 0;  ///< From 1.
  std::uint64_t timed = 0;       ///< Fewer than all, if time ran out.
};

/// All that is known of one configuration.
struct Series {
  Key key;
  std::uint64_t instances = 0;  ///< In a pass.
  std::string work_unit{};      ///< Empty for an outside program,
  std::uint64_t launches = 0;   ///< which is started this often in a pass.
  std::vector<Repetition> repetitions{};
  std::optional<Failure> failure{};
  std::optional<TaskProfile> profile{};
  std::optional<InstanceTimes> instance_times{};

  [[nodiscard]] bool measured() const { return !failure && !repetitions.empty(); }
  [[nodiscard]] bool wrong() const { return failure && !failure->out_of_time; }
};

using AnswerCounts = std::map<int, std::uint64_t>;

struct DatasetInfo {
  std::string puzzle;
  std::string name;
  std::string sha256;
  std::uint64_t instances = 0;
  std::string sample_of{};  ///< If these are the first instances of another data set, its name.
  AnswerCounts answers{};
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
  int usable_cores = 1;
  double mhz = 0;
  double other_load = 0;  ///< The share of the usable cores that other processes were using.
};

struct Run {
  Machine machine;
  std::string command;
  bool ranks = false;  ///< It comes from `compare`.
  int repetitions = 0;
  bool complete = false;
  std::vector<DatasetInfo> datasets{};
  std::vector<Series> series{};

  [[nodiscard]] const Series* find(const Key& key) const {
    for (const Series& one : series) {
      if (one.key == key) return &one;
    }
    return nullptr;
  }

  [[nodiscard]] const DatasetInfo* dataset(std::string_view puzzle, std::string_view name) const {
    for (const DatasetInfo& one : datasets) {
      if (one.puzzle == puzzle && one.name == name) return &one;
    }
    return nullptr;
  }
};

}  // namespace puzzlebench
