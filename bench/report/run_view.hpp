#pragma once

#include <string>
#include <vector>

#include "puzzlebench/bench/measure/analysis.hpp"
#include "puzzlebench/bench/report/canvas.hpp"
#include "puzzlebench/bench/report/collections.hpp"
#include "puzzlebench/bench/report/wording.hpp"
#include "puzzlebench/bench/terminal/lists.hpp"

// A run's figures, grouped as reports show them.

namespace puzzlebench::reporting {

/// The scaling of a row that is known to have one, as every row of a batch does.
[[nodiscard]] const Scaling& scaling_of(const SeriesFigures& row);

/// A solver's speedups under one schedule with its options.
struct SpeedupCurve {
  std::vector<const SeriesFigures*> rows;  ///< By rising number of threads.
  const SeriesFigures* main = nullptr;     ///< The row on RunView::threads, or else the last.
};

/// One solver's speedups on one data set. They were all timed on the same instances.
struct Batch {
  const DatasetFigures* figures = nullptr;
  std::string solver;
  std::vector<SpeedupCurve> curves{};
  bool featured = false;  ///< The solver is a program, or the data set's baseline or its fastest.

  [[nodiscard]] const SeriesFigures& first_row() const { return *curves.front().rows.front(); }
  [[nodiscard]] bool is_program() const { return first_row().series->is_program(); }
  [[nodiscard]] bool is_fastest() const;

  /// The row with the best speedup under a schedule, whatever its options. It may be null.
  [[nodiscard]] const SeriesFigures* best(const std::string& schedule, int threads) const;
};
using Batches = std::vector<Batch>;

/// The data sets of a parameter sweep, by rising value.
struct Sweep {
  std::string name;
  std::string parameter;
  std::vector<const DatasetFigures*> steps{};
  std::vector<double> values{};
  Texts solvers{};
};

/// One instance, and what each solver of the matrix did on it alone.
struct TimedInstance {
  const DatasetInfo* dataset = nullptr;
  std::uint64_t number = 0;
  std::vector<double> features{};
  std::vector<const Case*> cases{};  ///< By solver. Null where the solver was not run.

  /// The time is infinite where the solver did not finish.
  [[nodiscard]] double seconds(std::size_t solver) const;
  /// The time of the virtual best solver, which is as fast on each instance as the fastest there.
  [[nodiscard]] double least_seconds() const;
};

/// The times that --every-instance takes. It is empty for any other run.
struct InstanceMatrix {
  Texts solvers;  ///< The fastest on the first data set come first.
  Texts feature_names;
  std::vector<TimedInstance> instances;
};

/// It points into the run and into itself.
struct RunView {
  RunView(const Run& source, Palette colours);
  RunView(const RunView&) = delete;

  const Run* run;
  Palette pen;
  std::vector<DatasetFigures> datasets;
  std::vector<int> thread_counts;  ///< Those of the parallel configurations, rising.
  int threads = 1;  ///< The most that have a whole physical core each, or else the fewest above 1.
  Batches batches;
  std::vector<Sweep> sweeps;
  InstanceMatrix matrix;

  /// The featured batches of each solver. Programs come first, and then the baselines.
  [[nodiscard]] std::vector<Batches> featured_by_solver() const;
};

[[nodiscard]] Texts solvers_in(const Run& run);

}  // namespace puzzlebench::reporting
