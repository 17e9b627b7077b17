#include "puzzlebench/bench/measure/serial_comparison.hpp"

#include <algorithm>
#include <cmath>

#include "puzzlebench/bench/measure/analysis.hpp"
#include "puzzlebench/bench/measure/block.hpp"

namespace puzzlebench {
namespace {

double real(std::uint64_t count) { return static_cast<double>(count); }
double cost_of(const Measurement& one) { return one.pilot->instance_seconds; }

Entrant entrant_of(const Measurement& one) {
  const Cut& cut = one.series->cut;
  const double slice = real(one.series->instances) / real(cut.parts * cut.slices);
  return {one.series, &one.contender->prepare, cut, one.limit_for(std::max(slice, real(cut.unit)))};
}

/// Of a variant that solves each instance by itself, whose work no slicing changes.
void note_whole_work(Series& series) {
  std::vector<BatchWork>& batches = series.batch_work;
  if (series.sample() > 0 || (!batches.empty() && batches.back().instances == series.instances))
    return;
  const double work = std::round(work_per_instance(series) * real(series.instances));
  batches.push_back({series.instances, static_cast<std::uint64_t>(work)});
}

/// Solvers of one kind and of like speed share their slices, so that their ratios are not blurred
/// by different samples.
bool share_slices(const Measurement& quicker, const Measurement& slower) {
  constexpr double kLikeSpeed = 3;
  return quicker.contender->is_program() == slower.contender->is_program() &&
         cost_of(slower) < kLikeSpeed * cost_of(quicker);
}

/// The widest of the serial solvers' ratios to the baseline.
double margin_to_baseline(std::span<const Series* const> serial, const Run& run) {
  const auto baseline = std::ranges::find_if(serial, [&](const Series* one) {
    return one->key.solver == run.dataset(one->key.puzzle, one->key.dataset)->baseline;
  });
  if (baseline == serial.end()) return 0;
  double widest = 0;
  for (const Series* one : serial)
    widest = std::max(widest, paired_ratio(times_of(**baseline), times_of(*one)).margin());
  return widest;
}

SliceNeeds needs_of(std::span<const Measurement> group) {
  SliceNeeds needs{.instance_seconds = cost_of(group.front())};
  for (const Measurement& one : group) {
    needs.total_seconds += cost_of(one);
    needs.fewest = std::max(needs.fewest, one.contender->fewest_at(cost_of(one)));
    if (one.contender->is_program()) needs.file_size = std::max(needs.file_size, one.pilot->batch);
  }
  return needs;
}

}  // namespace

// A solver that is alone has no ratio to settle, and only its throughput is wanted.
double SerialComparison::weight() const {
  constexpr double kAlone = 0.5;
  const std::size_t solvers = active().size();
  return solvers == 1 ? kAlone : real(solvers);
}

double SerialComparison::widest_margin(const Run& run) const {
  double widest = 0;
  std::vector<const Series*> serial;
  for (const Measurement& one : active()) serial.push_back(one.series);
  for (const Place& place : rank(serial, run))
    widest = std::max(widest, (serial.size() > 1 ? place.versus_best : place.seconds).margin());
  return run.ranks && !run.baseline_requested ? widest
                                              : std::max(widest, margin_to_baseline(serial, run));
}

void SerialComparison::allot(const TimeShare& time) {
  Comparison::allot(time);
  if (repetitions() > 0) return;
  std::vector<Measurement> left = active();
  std::ranges::stable_sort(left, {}, [](const Measurement& one) {
    return std::pair(one.contender->is_program(), cost_of(one));
  });
  for (auto first = left.begin(); first != left.end();) {
    auto last = std::next(first);
    while (last != left.end() && share_slices(*std::prev(last), *last)) ++last;
    const std::span<const Measurement> group(first, last);
    TimeShare share = time;
    share.seconds *= real(group.size()) / real(left.size());
    const Cut cut = choose_cut(workload_->size(), needs_of(group), share);
    for (; first != last; ++first) first->series->cut = cut;
  }
}

void SerialComparison::add_repetition(const Stopwatch& stopwatch) {
  const std::vector<Measurement> left = active();
  std::vector<Entrant> entrants;
  std::ranges::transform(left, std::back_inserter(entrants), entrant_of);
  const std::vector<PartResult> tallies =
      time_block(entrants, repetitions(), *workload_, stopwatch);
  for (auto next = tallies.begin(); const Measurement& one : left) {
    Series& series = *one.series;
    const PartResult& tally = *next++;
    series.failure = tally.failure;
    series.peak_bytes = std::max(series.peak_bytes, tally.peak_bytes);
    if (tally.failure) continue;
    const double scale = real(workload_->size()) / real(tally.instances);
    Repetition& added = series.repetitions.emplace_back(repetition_of(tally, scale, series.cut));
    if (series.is_program()) {
      series.launches = units_in(series.instances, series.cut.unit);
      added.startup = real(series.launches) * one.contender->startup;
    } else if (!one.contender->sweeps()) {
      note_whole_work(series);
    }
  }
}

}  // namespace puzzlebench
