#pragma once

#include <string>
#include <vector>

#include "puzzlebench/bench/runs/machine_info.hpp"
#include "puzzlebench/bench/runs/scheduling.hpp"

namespace puzzlebench {

/// A way to run a variant on threads.
struct Arrangement {
  Scheduling scheduling{};
  int threads = 1;

  bool operator==(const Arrangement&) const = default;
};

/// The flags of `bench` that choose parallel configurations. An empty list is the default.
struct ScalingOptions {
  std::vector<std::string> splits{"instances", "search"};
  std::vector<int> threads{};
  std::vector<int> grains{};
  std::vector<std::string> partitioners{};
  int split_depth = 0;
  bool weak = false;

  [[nodiscard]] bool is_serial() const;
};

/// Throws Error for a setting that none of the chosen schedules heeds.
void refuse_unused_settings(const ScalingOptions& options);

/// The counts are in rising order, and there are none if every schedule is serial. By default they
/// are the powers of two, the number of physical cores, and that of all usable cores.
[[nodiscard]] std::vector<int> thread_counts(const ScalingOptions& options, const Machine& machine);

/// Returns each schedule with those settings that it heeds.
[[nodiscard]] std::vector<Arrangement> arrangements_of(const ScalingOptions& options,
                                                       const Machine& machine);

}  // namespace puzzlebench
