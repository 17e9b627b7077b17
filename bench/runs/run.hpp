#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "puzzlebench/bench/runs/machine_info.hpp"
#include "puzzlebench/bench/runs/recording.hpp"

// What `bench` and `compare` measure and store. All times are in seconds.

namespace puzzlebench {

/// Format 1 timed each configuration by itself. Format 2 timed them in pairs, on slices. Format 3
/// does that for serial configurations, and times parallel ones on whole batches. It is also the
/// first to take a program's time as that of its whole process.
inline constexpr std::uint64_t kRunFormat = 3;

/// Fewer repetitions than this say too little about the noise.
inline constexpr std::size_t kEnoughRepetitions = 3;

inline constexpr std::string_view kSerial = "serial";
inline constexpr std::string_view kProgramSchedule = "program";  ///< It runs its own threads.
inline constexpr std::string_view kWeakSuffix = "+weak";

inline constexpr std::string_view kWrongAnswer = "wrong answer";

/// The verdict on an answer that no other solver could confirm.
inline constexpr std::string_view kUnchecked = "unchecked";

/// The verdict on both of two answers that differ, where no third solver could settle it.
inline constexpr std::string_view kDisputed = "disputed";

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

  /// The schedule without its options: "search".
  [[nodiscard]] std::string split() const { return schedule.substr(0, schedule.find('+')); }

  /// The value of "grain", "partitioner" or "depth". Empty where it is the default.
  [[nodiscard]] std::string option(const std::string& option) const {
    const std::size_t found = schedule.find('+' + option + '=');
    if (found == std::string::npos) return {};
    const std::size_t first = found + option.size() + 2;
    return schedule.substr(first, schedule.find('+', first) - first);
  }

  bool operator==(const Key&) const = default;
};

/// The mean of `iterations` passes over the instances.
struct Timing {
  double seconds = 0;
  double cpu_seconds = 0;  ///< Of all our threads, or of an outside program and its children.
  std::uint64_t iterations = 1;
};

/// How a data set is cut for timing. Its instances are dealt into parts at random, and repetition
/// `i` takes part `i % parts`, in slices, `rounds` times over.
struct Cut {
  std::uint64_t parts = 1;
  std::uint64_t slices = 1;
  std::uint64_t rounds = 1;
  std::uint64_t iterations = 1;  ///< Passes in one timing, of a slice that is too short for one.
  std::uint64_t unit = 1;  ///< Parts and slices hold multiples of this: a program's whole files.

  bool operator==(const Cut&) const = default;
};

/// The control, which finds the hardware's limit: a few instances are solved on one thread, and
/// then by every thread at once, each with a copy of its own.
struct ControlReadings {
  std::uint64_t instances = 0;
  double alone_seconds = 0;
  double together_seconds = 0;  ///< The harmonic mean of the threads' times.
};

/// What was timed in the same round as a parallel pass.
struct Controls {
  double serial_seconds = 0;  ///< Under weak scaling, once for each copy of the batch.
  std::uint64_t serial_work = 0;
  double machine_seconds = 0;  ///< What the parallel pass would take at the hardware's limit.
  std::optional<ControlReadings> readings{};  ///< If the round had a control of its own.
  double serial_cpu_seconds = 0;              ///< 0 in format 2.
};

/// For a serial configuration, one block of rounds. Its figures are for a pass over the whole data
/// set, and are scaled up to that if it took a part. Those of a data set share their blocks.
///
/// For a parallel configuration, the clocks' readings for a pass over its batch. In format 2 it is
/// a block too, and an estimate from slices.
struct Repetition {
  Timing timing;
  std::uint64_t work = 0;
  /// Of all a program's launches, or 0 if it is not known. It is that of an empty program, or where
  /// the run subtracts it, the program's own on a trivial input.
  double startup = 0;
  std::uint64_t sampled = 0;  ///< The size of its part or batch, or 0 for the whole data set.
  std::optional<Controls> controls{};
};

/// Why a configuration has no figures.
struct Failure {
  bool out_of_time = false;  ///< If not, it answered wrongly, unverifiably or not at all.
  std::string message;
  double seconds = 0;        ///< How long it was given.
  std::uint64_t solved = 0;  ///< How far it came in that time.
  std::string verdict{};     ///< In a word or two, such as "wrong answer". Empty in format 1.

  /// The answer may well be right, and another solver could have shown that.
  [[nodiscard]] bool is_undecided() const { return verdict == kUnchecked || verdict == kDisputed; }
};

/// How many tasks a schedule made: of the batch if it splits across instances, and of one instance
/// if it splits within a search.
struct TaskCount {
  std::uint64_t fewest = 0;
  std::uint64_t most = 0;
  std::string name{};  ///< As "layer order", if each task is one first-level branch of the search.
};

/// From an instrumented pass, apart from the timed ones.
struct TaskProfile {
  std::vector<double> busy;  ///< For each worker.
  double elapsed = 0;
  double critical_path = 0;
  std::uint64_t tasks = 0;
  std::optional<TaskCount> split{};  ///< From format 3 on, and not for `auto`.
};

/// From a pass that solves and times each instance by itself.
struct InstanceTimes {
  double median = 0;
  double p99 = 0;
  double worst = 0;
  std::uint64_t worst_case = 0;  ///< From 1.
  std::uint64_t timed = 0;       ///< Fewer than all, if time ran out.
};

/// One instance, solved and timed by itself. The solvers of a data set take them in one random
/// order, each as far as its time allows, so the shorter list is a prefix of the longer.
struct Case {
  std::uint64_t number = 0;  ///< In the data set, from 1.
  /// Nothing if it passed the time limit, or in format 2 if it was lost in a program's start-up.
  std::optional<double> seconds;
  std::uint64_t work = 0;
  int answer = 0;
};

/// The work of one serial pass over the first instances of the solvers' random order. A variant
/// that solves instances side by side does other work in other slices, so a repetition's work
/// varies with the slicing. This does not.
struct BatchWork {
  std::uint64_t instances = 0;
  std::uint64_t work = 0;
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
  std::vector<Case> cases{};     ///< Of a serial configuration.
  std::uint64_t peak_bytes = 0;  ///< Of an outside program.
  std::string verdict{};         ///< Of an outside program on the suite, if it was judged.
  Cut cut{};
  std::optional<Recording> recording{};
  std::vector<std::vector<int>> placement{};  ///< For each thread, the CPUs that it was bound to.
  std::vector<BatchWork> batch_work{};        ///< Of a serial variant, by rising size.

  [[nodiscard]] bool is_program() const { return launches > 0; }
  [[nodiscard]] bool measured() const { return !failure && !repetitions.empty(); }
  [[nodiscard]] bool wrong() const { return failure && !failure->out_of_time; }

  /// Of the ways to be wrong(), this is the one in which an answer was. Format 1 has no verdicts.
  [[nodiscard]] bool answered_wrongly() const {
    if (!failure) return false;
    return failure->verdict == kWrongAnswer || (failure->verdict.empty() && wrong());
  }

  /// How many different instances were timed, if they are a random sample. 0 if all were.
  [[nodiscard]] std::uint64_t sample() const {
    if (cut.parts == 1 && !repetitions.empty()) return repetitions.front().sampled;
    if (repetitions.size() >= cut.parts) return 0;
    std::uint64_t size = 0;
    for (const Repetition& repetition : repetitions) size += repetition.sampled;
    return size;
  }

  /// The size of the sample that every repetition took, as a speedup does. 0 if there is none.
  [[nodiscard]] std::uint64_t batch_sample() const { return cut.parts == 1 ? sample() : 0; }
};

using AnswerCounts = std::map<int, std::uint64_t>;

/// A data set's place in a sweep. Those with one puzzle, family and parameter form a curve.
struct SweepPoint {
  std::string family;
  std::string parameter;
  double value = 0;
};

struct DatasetInfo {
  std::string puzzle;
  std::string name;
  std::string sha256;
  std::uint64_t instances = 0;
  std::string sample_of{};  ///< In format 1: the data set whose first instances these are.
  AnswerCounts answers{};
  std::string baseline{};               ///< The solver that ratios are against.
  std::uint64_t confirmed = 0;          ///< Instances on which two solvers agreed.
  std::vector<std::string> left_out{};  ///< What was too slow for it, and has no series.
  std::optional<SweepPoint> sweep{};
  std::uint64_t shard = 1;  ///< The one that measured all its series.

  std::string source{};                     ///< What --dataset called it,
  std::vector<std::string> generated_by{};  ///< or else the flags of `generate` that make it.
  bool is_test = false;  ///< One of several files: from a folder, or no longer than a judge's.

  std::vector<std::string> feature_names{};
  std::map<std::uint64_t, std::vector<double>> features{};  ///< Of each Case, by its number.
};

/// One of the jobs that a command was split into.
struct ShardInfo {
  std::uint64_t index = 1;  ///< From 1.
  std::uint64_t count = 1;
  Machine machine{};
};

/// An outside program, as it was when the run measured it.
struct ProgramInfo {
  std::string name;
  std::string sha256;     ///< Of the files that its command names.
  std::string verdict{};  ///< On the suite, if it was judged.

  bool operator==(const ProgramInfo&) const = default;
};

struct Run {
  Machine machine;
  std::string command;  ///< Without --resume. That of a shard also lacks --shard and -o.
  bool ranks = false;   ///< It comes from `compare`.
  int repetitions = 0;  ///< 0 if precision and time decided.
  bool complete = false;
  std::vector<DatasetInfo> datasets{};
  std::vector<Series> series{};
  std::uint64_t format = kRunFormat;
  double precision = 0;  ///< The half-width that intervals were to reach: 0.01 is 1%. 0 is none.
  double spent = 0;      ///< On measuring.
  std::vector<ShardInfo> shards{};   ///< None without --shard, one with it, several once merged.
  bool precision_requested = false;  ///< The user gave --precision.
  std::vector<ProgramInfo> programs{};
  bool baseline_requested = false;  ///< The user gave --baseline.
  bool every_instance = false;      ///< Each solver was also timed on each instance alone.

  [[nodiscard]] bool paired() const { return format > 1; }
  [[nodiscard]] bool has_sliced_speedups() const { return format == 2; }
  [[nodiscard]] bool subtracts_startup() const { return format < 3; }

  /// Its data sets are the files of a test suite, which are ranked together and not one by one.
  [[nodiscard]] bool compares_tests() const {
    return ranks && datasets.size() > 1 && std::ranges::all_of(datasets, &DatasetInfo::is_test);
  }

  [[nodiscard]] const Machine& machine_of(const DatasetInfo& dataset) const {
    for (const ShardInfo& shard : shards) {
      if (shard.index == dataset.shard) return shard.machine;
    }
    return machine;
  }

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
