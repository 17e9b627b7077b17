#include "puzzlebench/bench/measure/serial_comparison.hpp"

#include <algorithm>
#include <cmath>

#include "puzzlebench/bench/measure/block.hpp"
#include "puzzlebench/bench/measure/series_times.hpp"

namespace puzzlebench {
namespace {

/// Solvers of one kind and of like speed get the same slices, so that no sampling error blurs
/// their ratios. A far slower one would make the quicker one's sample needlessly small.
bool need_different_slices(const Solver* quicker, const Solver* slower) {
  constexpr double kUnlikeSpeed = 3;
  return quicker->is_program() != slower->is_program() ||
         slower->pilot.instance_seconds >= kUnlikeSpeed * quicker->pilot.instance_seconds;
}

SliceNeeds slice_needs(std::span<Solver* const> from_quickest) {
  constexpr std::uint64_t kTwoFullVectors = 256;  // Of instances, so that few lanes stay empty.
  constexpr double kTooHardForLanes = 1e-4;       // Such an instance is searched by itself anyway.
  SliceNeeds needs{.instance_seconds = from_quickest.front()->pilot.instance_seconds};
  for (const Solver* solver : from_quickest) {
    const PilotEstimates& pilot = solver->pilot;
    needs.total_seconds += pilot.instance_seconds;
    if (solver->vectorised && pilot.instance_seconds <= kTooHardForLanes)
      needs.min_slice = kTwoFullVectors;
    if (solver->is_program()) needs.file_size = std::max(needs.file_size, pilot.batch);
  }
  return needs;
}

/// Slicing does not change the work of a variant that solves each instance by itself, so its blocks
/// add up to the work on the whole data set.
void note_whole_work(Solver& solver) {
  Series& series = solver.serial();
  if (solver.vectorised || solver.is_program() || series.sample() > 0) return;
  if (!series.batch_work.empty() && series.batch_work.back().instances == series.instances) return;
  const double work = std::round(work_per_instance(series) * to_double(series.instances));
  series.batch_work.push_back({series.instances, static_cast<std::uint64_t>(work)});
}

}  // namespace

std::vector<Solver*> SerialComparison::active() const {
  std::vector<Solver*> left;
  for (Solver& solver : solvers_) {
    if (!solver.serial().failure) left.push_back(&solver);
  }
  return left;
}

const Series* SerialComparison::first_active() const {
  const std::vector<Solver*> left = active();
  return left.empty() ? nullptr : &left.front()->serial();
}

double SerialComparison::weight() const {
  constexpr double kAlone = 0.5;  // It has no ratio to settle, and only its throughput is wanted.
  const std::size_t solvers = active().size();
  return solvers == 1 ? kAlone : to_double(solvers);
}

void SerialComparison::plan_repetitions() {
  if (repetitions() > 0) return;
  std::vector<Solver*> left = active();
  std::ranges::stable_sort(left, {}, [](const Solver* solver) {
    return std::pair(solver->is_program(), solver->pilot.instance_seconds);
  });
  for (auto first = left.begin(); first != left.end();) {
    auto last = std::adjacent_find(first, left.end(), need_different_slices);
    if (last != left.end()) ++last;
    const std::span<Solver* const> group(first, last);
    Budget for_group = budget();
    for_group.seconds *= to_double(group.size()) / to_double(left.size());
    const SlicePlan plan = plan_slices(workload_.size(), slice_needs(group), for_group);
    for (; first != last; ++first) (*first)->serial().slice_plan = plan;
  }
}

void SerialComparison::add_repetition(const Stopwatch& stopwatch) {
  time_block(active(), workload_, stopwatch);
  for (Solver* solver : active()) note_whole_work(*solver);
}

double SerialComparison::widest_margin() const {
  std::vector<Blocks> times;
  std::vector<Blocks> denominators;
  for (const Solver* solver : active()) {
    times.push_back(times_of(solver->serial()));
    if (solver->serial().key.solver == baseline_) denominators.push_back(times.back());
  }
  if (times.size() == 1) return mean_of(times.front()).margin();
  denominators.push_back(std::ranges::min(times, {}, weighted_mean));
  double widest = 0;
  for (const Blocks& denominator : denominators) {
    for (const Blocks& one : times)
      widest = std::max(widest, paired_ratio(one, denominator).margin());
  }
  return widest;
}

}  // namespace puzzlebench
