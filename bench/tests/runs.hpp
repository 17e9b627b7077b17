#pragma once

// Runs whose figures are known. A test starts from empty_run() and plants data sets and series in
// it, or takes one of the whole runs at the end.

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include "puzzlebench/bench/runs/run.hpp"

namespace puzzlebench::testing {

inline constexpr std::uint64_t kInstances = 100;  ///< In every planted data set.

/// Five times within `noise` of `seconds`. Their geometric mean is `seconds`.
inline std::vector<double> around(double seconds, double noise = 0.01) {
  std::vector<double> times;
  for (const double step : {0.0, 1.0, -1.0, 0.5, -0.5})
    times.push_back(seconds * std::exp(step * noise));
  return times;
}

inline Run empty_run(bool from_compare = false) {
  return {.machine = {.date = "2026-01-01T10:00:00Z", .cpu = "Chip", .cpus = 4, .usable_cores = 4},
          .command = "puzzlebench bench",
          .from_compare = from_compare,
          .complete = true};
}

inline DatasetInfo& plant_dataset(Run& run, const std::string& name,
                                  const std::string& puzzle = "bricks") {
  return run.datasets.emplace_back(
      DatasetInfo{puzzle, name, "00ff" + name, kInstances, "", {{-1, 40}, {12, 60}}, "reference"});
}

/// A configuration, and the time of a pass in each of its repetitions.
struct Script {
  Key key;
  std::vector<double> seconds;
  std::uint64_t work = 1000;
};

inline Series& plant_series(Run& run, const Script& script) {
  Series& series = run.series.emplace_back(Series{script.key, kInstances, "steps"});
  for (const double seconds : script.seconds)
    series.repetitions.push_back({{seconds, seconds}, script.work});
  return series;
}

/// Adds to the last data set a solver that takes `seconds` for an instance, give or take 1%.
inline Series& plant_serial(Run& run, const std::string& solver, double seconds) {
  const DatasetInfo& dataset = run.datasets.back();
  return plant_series(run, {{dataset.puzzle, dataset.name, solver},
                            around(seconds * kInstances),
                            static_cast<std::uint64_t>(std::round(seconds * 1e11))});
}

/// The solver must already have its serial series on the last data set.
inline Series& plant_parallel(Run& run, const std::string& solver, const std::string& schedule,
                              double speedup, double hardware_limit = 1.95, int threads = 2) {
  Series series = *run.find({run.datasets.back().puzzle, run.datasets.back().name, solver});
  series.key.scheduling = scheduling_named(schedule).value_or(Scheduling{});
  series.key.threads = threads;
  for (Repetition& repetition : series.repetitions) {
    const double serial = repetition.timing.seconds;
    repetition.controls = Controls{serial, repetition.work, serial / hardware_limit};
    repetition.timing.seconds /= speedup;
  }
  return run.series.emplace_back(series);
}

/// Two workers on twelve columns, the last of which wastes half of its work.
inline Recording planted_recording(double most_speedup) {
  Recording recording{.workers = 2, .instances = 1, .roots_case = 1};
  for (int column = 0; column < 12; ++column) {
    const std::string name = "column " + std::to_string(column);
    const double start = 0.001 * (column % 6);
    recording.spans.push_back({name, column / 6, start, start + 0.0009, 100});
    recording.roots.push_back({name, 100, column == 11 ? 50U : 100U});
  }
  for (int cores = 2; cores <= 256; cores *= 2)
    recording.projection.push_back({cores, std::min<double>(cores, most_speedup)});
  return recording;
}

/// A schedule whose speedup grows with the threads until it reaches `most`.
struct PlantedSplit {
  std::string schedule;
  double efficiency = 1;
  double most = 1;
  TaskCount tasks{};
};

inline void plant_curve(Run& run, const std::string& solver, const PlantedSplit& split,
                        const std::vector<int>& thread_counts, std::uint64_t sample) {
  for (const int threads : thread_counts) {
    const double speedup = std::min(split.efficiency * threads, split.most);
    Series& series = plant_parallel(run, solver, split.schedule, speedup, 0.975 * threads, threads);
    series.profile = {.split = split.tasks};
    if (threads == thread_counts.back()) series.recording = planted_recording(split.most);
    for (Repetition& repetition : series.repetitions) repetition.sampled = sample;
  }
}

inline Key key_of(std::string solver, std::string_view schedule = "serial", int threads = 1) {
  return {"maze", "set", std::move(solver), scheduling_named(schedule).value_or(Scheduling{}),
          threads};
}

/// A run on the one data set of key_of(). In format 1, repetitions are not paired.
inline Run run_of(const std::vector<Script>& scripts, std::uint64_t format = 1) {
  Run run = empty_run();
  run.format = format;
  run.repetitions = static_cast<int>(scripts[0].seconds.size());
  plant_dataset(run, scripts[0].key.dataset, "maze").sha256 = "00ff";
  for (const Script& script : scripts) plant_series(run, script);
  return run;
}

/// Like the default run, it has six data sets and five variants. Splitting a search pays for `fast`
/// only on the last two. `reference` is also split into 12 columns, and on the last has a sample.
inline Run planted_bench(const std::vector<int>& thread_counts = {2}) {
  Run run = empty_run();
  run.machine.usable_cores = thread_counts.back();
  for (int set = 0; set < 6; ++set) {
    plant_dataset(run, "bricks-set" + std::to_string(set));
    double seconds = 1e-3 * std::pow(10.0, set);
    for (const std::string solver : {"reference", "pruned", "bitboard", "cells", "fast"}) {
      plant_serial(run, solver, seconds);
      std::vector<PlantedSplit> splits{
          {"instances", 0.95, 200, {kInstances, kInstances}},
          {"search", 0.9, solver != "fast" || set >= 4 ? 12.0 : 1.0, {144, 144}}};
      if (solver == "reference")
        splits.push_back({"search+depth=1", 0.85, 12, {12, 12, "first-drop column"}});
      const std::uint64_t sample = solver == "reference" && set == 5 ? 48 : 0;
      for (const PlantedSplit& split : splits)
        plant_curve(run, solver, split, thread_counts, sample);
      seconds /= 10;
    }
  }
  return run;
}

/// A run of format 2 with a variant, a program, one that is lost in its start-up, and one that does
/// not compile.
inline Run planted_compare() {
  Run run = empty_run(true);
  run.format = 2;
  plant_dataset(run, "bricks-set");
  plant_serial(run, "fast", 1e-6);
  plant_serial(run, "kim", 2e-3);
  plant_serial(run, "lee", 1e-3);
  for (Series& series : run.series) {
    const bool program = series.key.solver != "fast";
    const bool lost = series.key.solver == "lee";
    for (std::uint64_t number = 1; number <= 20; ++number) {
      const double seconds = (program ? 1e-4 : 1e-7) * static_cast<double>(number);
      series.cases.push_back({number, lost ? std::nullopt : std::optional(seconds), 7, 3});
    }
    series.instance_times = lost ? InstanceTimes{0, 0, 0, 1, 20} : InstanceTimes{1, 2, 3, 20, 20};
    if (!program) continue;
    series.launches = 20;
    series.peak_bytes = 12 << 20;
    for (Repetition& repetition : series.repetitions) repetition.startup = 1e-3 * kInstances;
  }
  Series& broken = plant_serial(run, "park", 1);
  broken.repetitions.clear();
  broken.failure = Failure{.message = "does not compile\nline 3: no ;", .verdict = "compile error"};
  return run;
}

/// Each shot multiplies the time of `reference` by 12, until it drops out, and that of `fast` by 3.
inline Run planted_sweep() {
  Run run = empty_run(true);
  for (const int shots : {1, 2, 3, 10}) {
    plant_dataset(run, "shots=" + std::to_string(shots)).sweep = {"sparse", "shots", 1.0 * shots};
    const int step = std::min(shots, 4);
    if (step < 4) plant_serial(run, "reference", 1e-5 * std::pow(12, step));
    if (step == 4) run.datasets.back().left_out = {"reference"};
    plant_serial(run, "fast", 1e-7 * std::pow(3, step));
  }
  return run;
}

}  // namespace puzzlebench::testing
