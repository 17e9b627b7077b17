#pragma once

// Runs whose times are known, made by a real Session on a fake clock.

#include <map>
#include <string>
#include <vector>

#include "puzzlebench/bench/measure/session.hpp"

namespace puzzlebench::testing {

inline constexpr std::uint64_t kInstances = 100;

/// A configuration, and what the clock will say of each of its repetitions.
struct Script {
  Key key;
  std::vector<double> seconds;
  std::uint64_t work = 1000;
};

inline Key key_of(std::string solver, std::string schedule = "serial", int threads = 1) {
  return {"maze", "set", std::move(solver), std::move(schedule), threads};
}

inline Job job_for(const Script& script) {
  return {{script.key, kInstances, "steps"},
          [](Seconds /*limit*/) { return Trial{Seconds(0.01)}; },
          [work = script.work](Timer time, Seconds /*limit*/) {
            return Repetition{time([] {}), work};
          }};
}

/// Completes `run`, and notes in `timed` the solver of each repetition in turn.
inline Run measure(const std::vector<Script>& scripts, Run run, std::vector<std::string>& timed) {
  std::map<std::string, std::size_t> done;
  const auto clock = [&](const Key& key, std::uint64_t iterations, Pass /*pass*/) {
    timed.push_back(key.solver);
    const double seconds =
        std::ranges::find(scripts, key, &Script::key)->seconds.at(done[key.name()]++);
    return Timing{seconds, seconds, iterations};
  };
  Session session(std::move(run),
                  {Seconds(0.05), Seconds(1), clock, [](const Key&, double) {}, [](const Run&) {}});
  session.add(
      DatasetInfo{"maze", scripts[0].key.dataset, "00ff", kInstances, "", {{-1, 40}, {12, 60}}});
  for (const Script& script : scripts) session.add(job_for(script));
  session.measure();
  return session.run();
}

inline Run run_of(const std::vector<Script>& scripts) {
  std::vector<std::string> timed;
  return measure(scripts,
                 {.machine = {.cpus = 4, .usable_cores = 4},
                  .repetitions = static_cast<int>(scripts[0].seconds.size())},
                 timed);
}

}  // namespace puzzlebench::testing
