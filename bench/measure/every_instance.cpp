#include "puzzlebench/bench/measure/every_instance.hpp"

#include <algorithm>

#include "puzzlebench/bench/measure/pass_timer.hpp"

namespace puzzlebench {
namespace {

/// A solver, and how often it has passed the time limit.
struct Participant {
  Measurement measurement;
  std::size_t timeouts = 0;

  [[nodiscard]] bool is_due(std::size_t index) const {
    const Series& series = *measurement.series;
    return series.cases.size() == index && !series.wrong() && timeouts < kMostTimeouts;
  }
};

void add_case(Participant& solver, Workload& workload, const Stopwatch& stopwatch) {
  const auto& [contender, series, pilot, limit] = solver.measurement;
  const PassTimer timer(*contender, *series, limit, workload, stopwatch);
  const auto [instance, failure] =
      timer.time_instance(series->cases.size(), pilot->instance_seconds);
  if (failure && !failure->out_of_time) {
    series->failure = failure;
    return;
  }
  series->cases.push_back(instance);
  if (failure) ++solver.timeouts;
}

}  // namespace

void time_every_instance(std::span<const Measurement> solvers, Workload& workload,
                         const Stopwatch& stopwatch, FunctionRef<void(double)> before_instance) {
  const auto timed_out = [](const Case& one) { return !one.seconds; };
  std::vector<Participant> participants;
  for (const Measurement& one : solvers) {
    participants.push_back(
        {one, static_cast<std::size_t>(std::ranges::count_if(one.series->cases, timed_out))});
  }
  for (std::size_t index = 0; index < workload.size(); ++index) {
    before_instance(static_cast<double>(index) / static_cast<double>(workload.size()));
    for (Participant& solver : participants) {
      if (solver.is_due(index)) add_case(solver, workload, stopwatch);
    }
  }
  for (const Measurement& one : solvers)
    one.series->instance_times = summarise_cases(one.series->cases);
}

}  // namespace puzzlebench
