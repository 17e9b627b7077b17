#include <fmt/format.h>

#include "puzzlebench/bench/measure/analysis.hpp"
#include "puzzlebench/bench/report/formats.hpp"
#include "puzzlebench/bench/runs/run_file.hpp"
#include "puzzlebench/bench/terminal/figures.hpp"

namespace puzzlebench::reporting {
namespace {

std::string label_of(const Series& series, const Section& section, const Run& run) {
  if (run.has_sliced_speedups() && !series.key.serial()) return "estimated from slices";
  if (series.sample() == 0) return {};
  return fmt::format("on {} of {}", grouped(series.sample()),
                     counted(section.dataset->instances, "instance"));
}

Timing mean_timing(const Row& row) {
  const Series& series = *row.series;
  Timing total{.iterations = 0};
  for (const Repetition& repetition : series.repetitions) {
    total.seconds += repetition.timing.seconds;
    total.cpu_seconds += repetition.timing.cpu_seconds;
    total.iterations += repetition.timing.iterations *
                        (series.cut.parts > 1 ? repetition.sampled : series.instances);
  }
  const double seconds = 1 / row.throughput.value;
  return {seconds, seconds * total.cpu_seconds / total.seconds, total.iterations};
}

}  // namespace

std::string to_benchmark_json(const Run& run) {
  std::vector<MeanTime> means;
  for (const Section& section : analyse(run)) {
    for (const Row& row : section.rows)
      means.push_back({row.series, mean_timing(row), label_of(*row.series, section, run)});
  }
  return puzzlebench::to_benchmark_json(run.machine, means);
}

}  // namespace puzzlebench::reporting
