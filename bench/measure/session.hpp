#pragma once

#include <optional>
#include <vector>

#include "puzzlebench/bench/measure/agenda.hpp"

namespace puzzlebench {

/// A data set, and the solvers that are to be measured on it.
struct Experiment {
  DatasetInfo dataset;
  Workload workload;
  std::vector<Solver> solvers;
};

/// Gives each solver a pilot run, and then lets the comparisons take turns, until the run's
/// precision or repetitions are reached or the time is spent. Each comparison thus spans the run,
/// and the machine's drift affects all alike. It prints nothing.
class Session {
 public:
  /// The first four are the flags of the same names.
  struct Setup {
    Seconds seconds{};
    Seconds time_limit{};
    Seconds min_time{};
    std::uint64_t sample = 0;
    Stopwatch stopwatch{};
  };

  /// It is called before each step, with the fraction of the run that is done, or with none during
  /// the pilot runs. It may throw.
  using BeforeStep = FunctionRef<void(const Key& next, std::optional<double> done)>;

  /// `run` may hold earlier results for the same data sets. They are kept, and only the rest is
  /// measured. Throws Error if the run's file could not hold all that is asked for.
  Session(Run run, std::vector<Experiment> experiments, Setup setup);
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;

  void measure(BeforeStep before_step);

  /// The run, as far as it has come.
  [[nodiscard]] Run run() const;

 private:
  void restore(Experiment& experiment);
  void open_comparisons(Experiment& experiment, BeforeStep before_step);
  void pilot(Solver& solver, Workload& workload);
  void plan_comparisons();
  [[nodiscard]] Seconds spent() const;

  Run header_;  // The experiments hold its data sets and series.
  std::vector<Experiment> experiments_;
  Setup setup_;
  std::vector<Series*> series_;  // Those of all experiments.
  std::size_t solvers_ = 0;
  Placement placement_{header_.machine};
  Agenda agenda_;
  Clock::time_point start_ = setup_.stopwatch.now();
};

}  // namespace puzzlebench
