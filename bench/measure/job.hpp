#pragma once

#include <functional>
#include <optional>
#include <variant>

#include "puzzlebench/bench/measure/stopwatch.hpp"
#include "puzzlebench/core/search/search.hpp"

namespace puzzlebench {

/// What an untimed first pass shows.
struct Trial {
  Seconds time{};
  std::optional<Failure> failure{};
  std::optional<TaskProfile> profile{};
  std::optional<InstanceTimes> instance_times{};
};

using Timer = FunctionRef<Timing(Pass pass)>;
using Measurement = std::variant<Repetition, Failure>;

/// A configuration to measure, whatever its puzzle and its kind of solver.
struct Job {
  Series blank;

  /// Warms up, checks the answers, and takes all the observations that would disturb a timed pass.
  std::function<Trial(Seconds limit)> trial;

  /// Prepares, has its pass timed, and checks the answers again.
  std::function<Measurement(Timer time, Seconds limit)> measure;
};

[[nodiscard]] Failure out_of_time(Seconds limit, std::uint64_t solved);

/// Nothing if there are no times.
[[nodiscard]] std::optional<InstanceTimes> summarise(std::vector<double> seconds);

}  // namespace puzzlebench
