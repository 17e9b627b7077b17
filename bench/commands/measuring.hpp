#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "puzzlebench/bench/commands/data_choice.hpp"
#include "puzzlebench/bench/commands/programs.hpp"
#include "puzzlebench/bench/measure/session.hpp"
#include "puzzlebench/bench/runs/run_store.hpp"

// What `bench` and `compare` share: from options to experiments, and from those to a printed,
// stored run.

namespace puzzlebench {

struct MeasureOptions {
  DataOptions data;
  Words variants;
  ProgramOptions programs;
  std::string baseline;
  bool every_instance = false;
  double precision = 0;  ///< In per cent.
  bool precision_requested = false;
  std::optional<double> seconds;
  int repetitions = 0;
  double min_time = 0;
  double time_limit = 0;
  std::uint64_t sample = 0;
  Shard shard{0, 0};  ///< As it is without --shard.
  bool details = false;
  bool resume = false;
  std::string output;

  [[nodiscard]] bool excludes_variants() const { return variants == Words{"none"}; }
};

/// In seconds. A program may be in a slow language, and has to start.
inline constexpr double kTimeLimitForPrograms = 5;

/// Add these last. See add_parameters.
void add_measuring(CLI::App& app, const Invocation& invocation, MeasureOptions& to);

/// The programs that the options name. Throws Error for a flag that the chosen solvers cannot heed.
[[nodiscard]] std::vector<GivenProgram> check_solvers(const MeasureOptions& options,
                                                      const std::vector<DataChoice>& choices);

/// The variants that the options name, or all.
[[nodiscard]] std::vector<VariantInfo> chosen_variants(const MeasureOptions& options,
                                                       const AnyPuzzle& puzzle);

class Measuring {
 public:
  using SolversFor = std::function<std::vector<Solver>(const AnyPuzzle& puzzle, const DatasetInfo&,
                                                       const Instances&)>;

  /// Opens the run's file, which must be none of `inputs`.
  Measuring(const MeasureOptions& options, const Invocation& invocation, bool from_compare,
            const Words& inputs);

  [[nodiscard]] const Machine& machine() const { return start_.machine; }

  /// Measures this shard's data sets, and stores the run. After an interrupt it is unfinished. The
  /// programs are timed on one core, and at each count in `program_threads`, which is sorted.
  [[nodiscard]] Run measure(const std::vector<DataChoice>& choices, const SolversFor& variants_for,
                            const std::vector<GivenProgram>& given,
                            const std::vector<int>& program_threads);

  /// Prints the run's summary and warnings.
  [[nodiscard]] Status summarise(const Run& run) const;

 private:
  [[nodiscard]] std::vector<Experiment> open_experiments(const std::vector<DataChoice>& choices,
                                                         const SolversFor& variants_for) const;
  void add_programs(Programs& programs, const std::vector<int>& thread_counts,
                    std::vector<Experiment>& experiments);

  const MeasureOptions& options_;
  RunStore store_;
  Run start_;
};

/// The files that the data sets are read from.
[[nodiscard]] Words files_of(const std::vector<DataChoice>& choices);

}  // namespace puzzlebench
