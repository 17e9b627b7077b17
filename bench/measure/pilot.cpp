#include "puzzlebench/bench/measure/pilot.hpp"

#include <algorithm>

#include "puzzlebench/bench/measure/unpaired.hpp"
#include "puzzlebench/bench/terminal/watchdog.hpp"

namespace puzzlebench {
namespace {

/// A program goes on to a full file, unless that might pass the time limit.
std::vector<BatchWork> try_batches(Solver& solver, const PilotPlan& plan, Workload& workload,
                                   const Stopwatch& stopwatch) {
  constexpr int kProgramGrowth = 4;  // Launches are costly, so a program has fewer sizes.
  constexpr int kHeadroom = 2 * kProgramGrowth;  // The next batch is larger, and may be harder.
  const bool program = solver.is_program();
  const std::uint64_t largest =
      std::min(workload.size(), program ? solver.cases_per_file : plan.largest_batch);
  const Seconds enough = std::min(program ? kUnlimited : plan.batch_time, solver.limit / kHeadroom);

  std::vector<BatchWork> work;
  std::uint64_t& batch = solver.pilot.batch = solver.needs_full_files ? largest : 1;
  for (;; batch = std::min(largest, batch * (program ? kProgramGrowth : 2))) {
    const PassResult result = time_alone(solver, workload.select({0, batch}), /*tries=*/2,
                                         kLongestInterruption, workload, stopwatch);
    solver.serial().failure = result.failure;
    if (result.failure) return {};
    solver.pilot.instance_seconds = result.timing.seconds / to_double(batch);
    if (!program) work.push_back({batch, result.work()});
    if (batch == largest || Seconds(result.timing.seconds) >= enough) return work;
  }
}

/// The cases give the better estimate if they outnumber the batch. A program's cases are not used
/// for that, since each includes a start-up.
void refine_estimates(Solver& solver, std::span<const Case> cases) {
  double total = 0;
  double slowest = 0;
  for (const Case& one : cases) {
    total += one.seconds.value_or(0);
    slowest = std::max(slowest, one.seconds.value_or(0));
  }
  const double count = to_double(cases.size());
  PilotEstimates& pilot = solver.pilot;
  pilot.optimistic_seconds = pilot.instance_seconds;
  if (count > 1)
    pilot.optimistic_seconds = std::min(pilot.instance_seconds, (total - slowest) / (count - 1));
  if (cases.size() > pilot.batch && !solver.is_program()) pilot.instance_seconds = total / count;
}

/// The work of a vectorised solver depends on the slicing, so it is counted on an unsliced pass.
void count_whole_work(Solver& solver, Seconds allowed, const Workload& workload,
                      const Stopwatch& stopwatch) {
  const Seconds predicted(to_double(workload.size()) * solver.pilot.instance_seconds);
  if (!solver.vectorised || solver.pilot.batch == workload.size() || predicted > allowed) return;
  const Workers alone;
  const auto pass = solver.configurations.front().prepare(workload.instances(), alone);
  const Seconds limit = 2 * allowed;  // The prediction is rough.
  const Watchdog watchdog(solver.serial().key.solver, limit);
  const PassResult result = pass->time(1, limit, stopwatch);
  if (std::ranges::all_of(result.results, &Result::finished))
    solver.serial().batch_work.push_back({workload.size(), result.work()});
}

}  // namespace

void run_pilot(Solver& solver, const PilotPlan& plan, Workload& workload,
               const Stopwatch& stopwatch) {
  Series& series = solver.serial();
  const std::vector<BatchWork> batch_work = try_batches(solver, plan, workload, stopwatch);
  std::vector<Case> cases;
  const Clock::time_point start = stopwatch.now();
  for (Seconds spent{}; spent < plan.case_time; spent = stopwatch.now() - start) {
    if (series.failure || cases.size() == workload.size()) break;
    series.failure = time_next_case(solver, cases, workload, stopwatch);
  }
  if (series.failure) return;
  refine_estimates(solver, cases);
  if (series.measured()) return;

  series.instance_times = summarise_cases(cases);
  cases.resize(std::min(cases.size(), plan.cases_kept));
  series.cases = cases;
  series.batch_work = batch_work;
  count_whole_work(solver, plan.whole_pass_time, workload, stopwatch);
}

}  // namespace puzzlebench
