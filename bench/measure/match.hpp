#pragma once

#include <vector>

#include "puzzlebench/bench/measure/contender.hpp"
#include "puzzlebench/bench/measure/trial.hpp"

namespace puzzlebench {

/// A contender, and the series that its results go to.
struct Seat {
  const Contender* contender = nullptr;
  Series* series = nullptr;
  const Trial* trial = nullptr;  ///< Of its solver.
  Seconds limit{};               ///< For an instance.
};

/// Contenders that are timed in the same blocks: all the serial ones of a data set, or the parallel
/// ones of one solver and number of threads.
class Match {
 public:
  /// Parallel seats come with their solver's `serial` one, which is timed beside them as a control.
  Match(Workload& workload, std::vector<Seat> seats, Seat serial = {})
      : workload_(&workload), seats_(std::move(seats)), serial_(serial) {}

  /// Those that have not failed.
  [[nodiscard]] std::vector<Seat> seats() const;
  [[nodiscard]] std::size_t blocks() const;
  [[nodiscard]] Seconds spent() const { return spent_; }

  /// Its claim to time, against that of other matches.
  [[nodiscard]] double weight() const;

  /// An interval from fewer blocks is too often narrow by luck to end it.
  [[nodiscard]] std::size_t blocks_to_stop() const;

  /// Of its widest ratio, or of the throughput of a contender that is alone.
  [[nodiscard]] double margin() const { return margin_; }

  /// Gives each series its cut, unless an earlier run has.
  void cut(const TimeShare& time);

  /// Runs the untimed, instrumented passes that its series still lack.
  void observe();

  /// Adds a repetition or a failure to each series.
  void add_block(const Stopwatch& stopwatch, const Run& run);

 private:
  [[nodiscard]] bool parallel() const { return serial_.series != nullptr; }
  [[nodiscard]] double widest_margin(const Run& run) const;
  void cut_serial(const TimeShare& time);
  void cut_parallel(const TimeShare& time);
  [[nodiscard]] Cut in_pieces(const Seat& seat, Cut cut, int threads) const;
  [[nodiscard]] std::uint64_t instances_to_observe(const Seat& seat) const;
  void add_serial_block(const Stopwatch& stopwatch);
  void add_parallel_block(const Stopwatch& stopwatch);

  Workload* workload_;
  std::vector<Seat> seats_;
  Seat serial_;
  Seconds spent_{};
  double margin_ = 1;
};

}  // namespace puzzlebench
