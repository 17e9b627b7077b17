#pragma once

// Runs whose times are known.

#include <cmath>
#include <string>
#include <vector>

#include "puzzlebench/bench/runs/run.hpp"

namespace puzzlebench::testing {

inline constexpr std::uint64_t kInstances = 100;

/// A configuration, and the time of each of its repetitions.
struct Script {
  Key key;
  std::vector<double> seconds;
  std::uint64_t work = 1000;
};

inline Key key_of(std::string solver, std::string schedule = "serial", int threads = 1) {
  return {"maze", "set", std::move(solver), std::move(schedule), threads};
}

/// Five times within `noise` of `seconds`.
inline std::vector<double> around(double seconds, double noise = 0.01) {
  std::vector<double> times;
  for (const double step : {0.0, 1.0, -1.0, 0.5, -0.5})
    times.push_back(seconds * std::exp(step * noise));
  return times;
}

/// A complete run of format 1, whose repetitions are not paired.
inline Run run_of(const std::vector<Script>& scripts) {
  Run run{.machine = {.cpus = 4, .usable_cores = 4},
          .repetitions = static_cast<int>(scripts[0].seconds.size()),
          .complete = true,
          .format = 1};
  run.datasets.push_back(
      {"maze", scripts[0].key.dataset, "00ff", kInstances, "", {{-1, 40}, {12, 60}}, "reference"});
  for (const Script& script : scripts) {
    Series& series = run.series.emplace_back(Series{script.key, kInstances, "steps"});
    for (const double seconds : script.seconds) {
      series.repetitions.push_back({{seconds, seconds}, script.work});
    }
  }
  return run;
}

}  // namespace puzzlebench::testing
