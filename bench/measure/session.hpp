#pragma once

#include <deque>
#include <vector>

#include "puzzlebench/bench/measure/agenda.hpp"

namespace puzzlebench {

/// A data set, and who is to solve it.
struct Contest {
  DatasetInfo dataset;
  Workload workload;
  std::vector<Solver> solvers;
};

/// Gives each solver a pilot run, and then lets the comparisons take turns, until the run's
/// precision or repetitions are reached or the time is spent. Each comparison thus spans the run,
/// and the machine's drift falls on all alike. It prints nothing.
class Session {
 public:
  struct Setup {
    Seconds seconds{};
    Seconds time_limit{};
    Seconds min_time{};
    std::uint64_t sample = 0;  ///< See TimeShare.
    Stopwatch stopwatch{};
  };

  /// Called before each step, with the share of the work that is done, or -1 during the pilot runs.
  /// It may throw.
  using BeforeStep = FunctionRef<void(const Key& next, double share)>;

  /// `run` may hold earlier results. They are kept, and only the rest is measured. Throws Error if
  /// a data set has changed since, or the run's file could not hold all that is asked for.
  Session(const Run& run, std::vector<Contest> contests, Setup setup);
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;

  void measure(BeforeStep before_step);

  /// What is known so far.
  [[nodiscard]] Run run() const;

 private:
  void add(const Contest& contest, const Run& earlier);
  void open_comparisons(Contest& contest, Series*& next, BeforeStep before_step);
  [[nodiscard]] Measurement try_solver(const Solver& solver, Workload& workload, Series& series);
  void share_time();
  void time_instances(BeforeStep before_step);
  [[nodiscard]] Seconds spent() const;

  Run run_;
  std::vector<Contest> contests_;
  Setup setup_;
  Placement placement_{run_.machine};
  std::vector<bool> may_drop_out_;  // By series.
  std::size_t solvers_ = 0;
  std::deque<Pilot> pilots_;
  Agenda agenda_;
  std::vector<std::pair<Workload*, std::vector<Measurement>>> serial_by_dataset_;
  Clock::time_point start_ = setup_.stopwatch.now();
};

}  // namespace puzzlebench
