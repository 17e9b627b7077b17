#include <fmt/format.h>

#include "puzzlebench/bench/measure/analysis.hpp"
#include "puzzlebench/bench/measure/session.hpp"
#include "puzzlebench/bench/measure/variant_solver.hpp"
#include "puzzlebench/bench/studies/calibration/calibration.hpp"

namespace puzzlebench::calibration {

Run measure(const Job& job, Seconds seconds, const Machine& machine) {
  const DatasetInfo dataset{.puzzle = std::string(job.puzzle.name()),
                            .name = "set",
                            .instances = job.instances.size(),
                            .baseline = job.variants.front()};
  std::vector<Solver> solvers;
  solvers.reserve(job.variants.size());
  for (const std::string& name : job.variants)
    solvers.push_back(
        variant_solver(job.puzzle, job.puzzle.variant(name), dataset, job.arrangements));
  const bool from_compare = job.arrangements.empty();
  Session session(
      {.machine = machine, .from_compare = from_compare, .precision = from_compare ? 0.005 : 0.05},
      {{dataset, {job.puzzle, job.instances}, solvers}}, {seconds, Seconds(5)});
  session.measure([](const Key& /*next*/, std::optional<double> /*done*/) {});
  return session.run();
}

Estimate measured_ratio(const Job& job, Seconds seconds, const Machine& machine) {
  const Run run = measure(job, seconds, machine);
  return analyse(run).at(0).rows.back().versus_baseline.value_or(Estimate{});
}

double plain_ratio(const Job& job, Seconds seconds) {
  const auto time = [&](const std::string& variant, const Arrangement& arrangement) {
    constexpr Seconds kLeastTurn{0.05};
    const Workers workers = Workers::of(arrangement.threads);
    const auto solving = job.puzzle.prepare(job.puzzle.variant(variant), job.instances);
    const Clock::time_point start = Clock::now();
    double passes = 0;
    for (; Clock::now() - start < kLeastTurn; ++passes)
      solving->run(workers, arrangement.scheduling.plan());
    return Seconds(Clock::now() - start) / passes;
  };
  Seconds first{};
  Seconds last{};
  for (const auto end = from_now(seconds); Clock::now() < end;) {
    first += time(job.variants.front(), {});
    last += time(job.variants.back(),
                 job.arrangements.empty() ? Arrangement{} : job.arrangements.back());
  }
  return first / last;
}

std::string with_margin(const Estimate& estimate) {
  return fmt::format("{:.2f} ±{:.1f}%", estimate.value, 100 * estimate.margin());
}

}  // namespace puzzlebench::calibration
