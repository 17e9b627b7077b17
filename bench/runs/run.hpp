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
#include "puzzlebench/bench/runs/scheduling.hpp"

// What `bench` and `compare` measure and store. All times are in seconds.

namespace puzzlebench {

/// The format that is written. docs/runs.md says how formats 1 and 2 measured differently.
inline constexpr std::uint64_t kRunFormat = 3;

/// Fewer repetitions than this say too little about the noise.
inline constexpr std::size_t kEnoughRepetitions = 3;

inline constexpr std::string_view kWrongAnswer = "wrong answer";

/// The verdict on an answer that no other solver could confirm.
inline constexpr std::string_view kUnchecked = "unchecked";

/// The verdict on both of two answers that differ, where no third solver could settle it.
inline constexpr std::string_view kDisputed = "disputed";

/// Names one configuration. No member contains a '/'.
struct Key {
  std::string puzzle;
  std::string dataset;
  std::string solver;
  Scheduling scheduling{};
  int threads = 1;

  [[nodiscard]] std::string name() const {
    return puzzle + '/' + dataset + '/' + solver + '/' + scheduling.name() +
           "/threads:" + std::to_string(threads);
  }
  [[nodiscard]] bool serial() const { return scheduling == Scheduling{}; }

  /// How many copies of the instances one pass solves.
  [[nodiscard]] std::uint64_t copies() const { return scheduling.weak ? threads : 1; }

  bool operator==(const Key&) const = default;
};

/// The mean time of `iterations` passes over some instances.
struct Timing {
  double seconds = 0;
  double cpu_seconds = 0;  ///< It covers all threads, and an outside program's children.
  std::uint64_t iterations = 1;
};

/// How a data set is sliced for serial timing. Its instances are dealt at random into strata.
/// Repetition `i` times each slice of stratum `i % strata`, and does so `rounds` times.
struct SlicePlan {
  std::uint64_t strata = 1;
  std::uint64_t slices = 1;
  std::uint64_t rounds = 1;
  std::uint64_t iterations = 1;  ///< A short slice is solved this many times in one timing.
  std::uint64_t unit = 1;  ///< Slices hold a multiple of this, so that a program gets whole files.

  bool operator==(const SlicePlan&) const = default;
};

/// Measures the hardware's limit by independent copies. A few instances are solved on one thread,
/// and then by every thread at once, each with a copy of its own.
struct ControlReadings {
  std::uint64_t instances = 0;
  double alone_seconds = 0;
  double together_seconds = 0;  ///< The harmonic mean of the threads' times.
};

/// The timings that a parallel pass is compared with. They come from the same round.
struct Controls {
  double serial_seconds = 0;  ///< Weak scaling counts it once for each copy of the batch.
  std::uint64_t serial_work = 0;
  double at_limit_seconds = 0;  ///< What the parallel pass would take at the hardware's limit.
  std::optional<ControlReadings> readings{};  ///< Only some rounds measure that limit.
  double serial_cpu_seconds = 0;              ///< Format 2 lacks it.
};

/// A serial repetition is one block, in which the solvers of a data set were timed together. If the
/// block took one stratum, its figures are scaled up to a pass over the whole data set.
///
/// A parallel repetition is one pass over a batch, as the clocks read it. In format 2 it is an
/// estimate from the slices of a block.
struct Repetition {
  Timing timing;
  std::uint64_t work = 0;
  /// What an empty program takes for as many launches, or 0 if that is unknown. Formats 1 and 2
  /// timed the program itself on a trivial input.
  double startup = 0;
  std::uint64_t sampled = 0;  ///< The size of its stratum or batch, or 0 for all instances.
  std::optional<Controls> controls{};
};

/// Why a configuration has no figures.
struct Failure {
  bool out_of_time = false;  ///< Otherwise an answer was wrong, unconfirmed or missing.
  std::string message;
  double seconds = 0;        ///< The time limit.
  std::uint64_t solved = 0;  ///< How many instances it solved within that limit.
  std::string verdict{};     ///< A word or two, such as "wrong answer". Format 1 lacks it.

  /// Whether the answer may be right, and only lacked another solver's confirmation.
  [[nodiscard]] bool is_undecided() const { return verdict == kUnchecked || verdict == kDisputed; }
};

/// How many tasks a schedule made. A split across instances counts those of the whole batch, and a
/// split within a search counts those of each instance.
struct TaskCount {
  std::uint64_t fewest = 0;
  std::uint64_t most = 0;
  std::string name{};  ///< Tasks that are first-level branches have one, such as "layer order".
};

/// Where the time of a parallel pass went. It comes from an extra pass that times every task.
struct TaskProfile {
  std::vector<double> busy;  ///< Each worker's time inside tasks.
  double elapsed = 0;
  double critical_path = 0;
  std::uint64_t tasks = 0;
  std::optional<TaskCount> split{};  ///< The schedule `auto` and formats 1 and 2 lack it.
};

/// A summary of the times of instances that were solved one by one.
struct InstanceTimes {
  double median = 0;
  double p99 = 0;
  double worst = 0;
  std::uint64_t worst_case = 0;  ///< Instances are numbered from 1.
  std::uint64_t timed = 0;       ///< This is fewer than all instances if time ran out.
};

/// One instance, solved and timed by itself. The solvers of a data set take them in one random
/// order, each as far as its time allows, so the shorter list is a prefix of the longer.
struct Case {
  std::uint64_t number = 0;  ///< Its position in the data set, from 1.
  /// There is no time if it passed the limit, or if format 2 could not tell it from start-up.
  std::optional<double> seconds;
  std::uint64_t work = 0;
  int answer = 0;
};

/// The work of one serial pass over the first instances of the solvers' random order. A variant
/// that solves instances side by side does work that depends on the slicing, so runs are compared
/// by this and not by a repetition's work.
struct BatchWork {
  std::uint64_t instances = 0;
  std::uint64_t work = 0;
};

/// All that is known of one configuration.
struct Series {
  Key key;
  std::uint64_t instances = 0;  ///< How many instances one pass solves.
  std::string work_unit{};      ///< An outside program has none.
  std::uint64_t launches = 0;   ///< How often one pass starts an outside program.
  std::vector<Repetition> repetitions{};
  std::optional<Failure> failure{};
  std::optional<TaskProfile> profile{};
  std::optional<InstanceTimes> instance_times{};
  std::vector<Case> cases{};     ///< Only a serial configuration has them.
  std::uint64_t peak_bytes = 0;  ///< An outside program's peak memory.
  std::string verdict{};         ///< An outside program's verdict on the suite, if it was judged.
  SlicePlan slice_plan{};
  std::optional<Recording> recording{};
  std::vector<std::vector<int>> placement{};  ///< The CPUs that each thread was bound to.
  std::vector<BatchWork> batch_work{};        ///< A serial variant has it, by rising size.

  [[nodiscard]] bool is_program() const { return launches > 0; }
  [[nodiscard]] bool measured() const { return !failure && !repetitions.empty(); }
  [[nodiscard]] bool wrong() const { return failure && !failure->out_of_time; }

  /// Whether it gave a wrong answer. Format 1 has no verdicts, so there every wrong() counts.
  [[nodiscard]] bool answered_wrongly() const {
    if (!failure) return false;
    return failure->verdict == kWrongAnswer || (failure->verdict.empty() && wrong());
  }

  /// How many different instances were timed if they are a random sample, or 0 if all were.
  [[nodiscard]] std::uint64_t sample() const {
    if (slice_plan.strata == 1 && !repetitions.empty()) return repetitions.front().sampled;
    if (repetitions.size() >= slice_plan.strata) return 0;
    std::uint64_t size = 0;
    for (const Repetition& repetition : repetitions) size += repetition.sampled;
    return size;
  }

  /// The size of the sample if every repetition took the same one, as for a speedup, or else 0.
  [[nodiscard]] std::uint64_t batch_sample() const { return slice_plan.strata == 1 ? sample() : 0; }
};

using AnswerCounts = std::map<int, std::uint64_t>;

/// A data set's value in a parameter sweep. Those of one puzzle, family and parameter form a curve.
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
  std::string sample_of{};  ///< Format 1 made a sample a data set, and named its origin here.
  AnswerCounts answers{};
  std::string baseline{};               ///< The solver that ratios are against.
  std::uint64_t confirmed = 0;          ///< On how many instances two solvers agreed.
  std::vector<std::string> left_out{};  ///< These were too slow, and have no series.
  std::optional<SweepPoint> sweep{};
  std::uint64_t shard = 1;  ///< The index of the shard that measured it.

  std::string source{};                     ///< What --dataset called it, if anything.
  std::vector<std::string> generated_by{};  ///< Otherwise these flags of `generate` make it.
  bool is_test = false;  ///< It is one of several files, from a folder or of a judge's size.

  std::vector<std::string> feature_names{};
  std::map<std::uint64_t, std::vector<double>> features{};  ///< The key is a Case's number.
};

/// One of the jobs that a command was split into.
struct ShardInfo {
  std::uint64_t index = 1;  ///< Shards are numbered from 1.
  std::uint64_t count = 1;
  Machine machine{};
};

/// An outside program, as it was when the run measured it.
struct ProgramInfo {
  std::string name;
  std::string sha256;     ///< The checksum of its sources, or the files that its command names.
  std::string verdict{};  ///< Its verdict on the suite, if it was judged.

  bool operator==(const ProgramInfo&) const = default;
};

struct Run {
  Machine machine;
  std::string command;        ///< It lacks --resume. A shard's also lacks --shard and -o.
  bool from_compare = false;  ///< Otherwise it comes from `bench`.
  int repetitions = 0;        ///< This is 0 if precision and time decided their number.
  bool complete = false;
  std::vector<DatasetInfo> datasets{};
  std::vector<Series> series{};
  std::uint64_t format = kRunFormat;
  double precision = 0;              ///< The half-width that intervals aimed for, or 0. 0.01 is 1%.
  double spent = 0;                  ///< The time spent on measuring.
  std::vector<ShardInfo> shards{};   ///< A shard has one, and a merged run has all.
  bool precision_requested = false;  ///< The user gave --precision.
  std::vector<ProgramInfo> programs{};
  bool baseline_requested = false;  ///< The user gave --baseline.
  bool every_instance = false;      ///< Each solver was also timed on each instance alone.

  [[nodiscard]] bool paired() const { return format > 1; }
  [[nodiscard]] bool has_sliced_speedups() const { return format == 2; }
  [[nodiscard]] bool subtracts_startup() const { return format < 3; }

  /// Whether the data sets are the files of a test suite, which are ranked together.
  [[nodiscard]] bool compares_tests() const {
    return from_compare && datasets.size() > 1 &&
           std::ranges::all_of(datasets, &DatasetInfo::is_test);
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
