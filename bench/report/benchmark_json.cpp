#include "puzzlebench/bench/report/formats.hpp"
#include "puzzlebench/bench/report/wording.hpp"
#include "puzzlebench/bench/runs/run_file.hpp"

namespace puzzlebench::reporting {
namespace {

/// The mean time for an instance. Each instance that was solved counts as an iteration.
Timing mean_timing(const SeriesFigures& row) {
  const Series& series = *row.series;
  Timing total{.iterations = 0};
  for (const Repetition& repetition : series.repetitions) {
    total.seconds += repetition.timing.seconds;
    total.cpu_seconds += repetition.timing.cpu_seconds;
    total.iterations += repetition.timing.iterations *
                        (series.slice_plan.strata > 1 ? repetition.sampled : series.instances);
  }
  const double seconds = 1 / row.throughput.value;
  return {seconds, seconds * total.cpu_seconds / total.seconds, total.iterations};
}

}  // namespace

std::string to_benchmark_json(const Run& run) {
  std::vector<MeanTime> means;
  for (const DatasetFigures& figures : analyse(run)) {
    for (const SeriesFigures& row : figures.rows)
      means.push_back({row.series, mean_timing(row), sample_text(row, *figures.dataset)});
  }
  return puzzlebench::to_benchmark_json(run.machine, means);
}

}  // namespace puzzlebench::reporting
