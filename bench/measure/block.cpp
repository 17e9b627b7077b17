#include "puzzlebench/bench/measure/block.hpp"

#include <algorithm>
#include <cmath>
#include <list>
#include <map>
#include <ranges>

#include "puzzlebench/bench/measure/paired.hpp"
#include "puzzlebench/bench/terminal/watchdog.hpp"
#include "puzzlebench/generators/families/random.hpp"

namespace puzzlebench {
namespace {

/// One solver's pass over one slice, and its readings in each round.
struct SliceReadings {
  std::unique_ptr<Pass> pass;
  std::vector<double> seconds{};
  std::vector<double> utilisation{};  // CPU time over wall-clock time.
  std::uint64_t work = 0;             // Of all rounds.
};

/// The solvers that have one slice plan, with the slices of one stratum.
class SliceGroup {
 public:
  SliceGroup(const Series& series, Workload& workload)
      : plan_(series.slice_plan), workload_(workload) {
    const std::uint64_t stratum = series.repetitions.size() % plan_.strata;
    const Selection all =
        workload.select(piece_of(series.instances, stratum, plan_.strata, plan_.unit));
    instances_ = all.indices.size();
    const std::uint64_t slices = std::min(plan_.slices, units_in(instances_, plan_.unit));
    for (std::uint64_t slice = 0; slice < slices; ++slice)
      slices_.push_back(all.slice(piece_of(instances_, slice, slices, plan_.unit)));
  }

  [[nodiscard]] const SlicePlan& plan() const { return plan_; }
  [[nodiscard]] std::size_t turns() const { return plan_.rounds * slices_.size(); }

  void add(Solver& solver, const Workers& workers) {
    solvers_.push_back(&solver);
    std::vector<SliceReadings>& readings = readings_.emplace_back();
    for (const Selection& slice : slices_)
      readings.push_back({solver.configurations.front().prepare(slice.instances, workers)});
  }

  /// Times each solver on one slice.
  void take_turn(std::size_t turn, Random& random, const Stopwatch& stopwatch) {
    std::vector<std::size_t> order = active();
    random.shuffle(order);
    for (const std::size_t solver : order) time_slice(solver, turn % slices_.size(), stopwatch);
  }

  void store_repetitions() const {
    const std::vector<std::size_t> left = active();
    for (const std::size_t solver : left)
      store(*solvers_[solver], readings_[solver], readings_[left.front()]);
  }

 private:
  [[nodiscard]] std::vector<std::size_t> active() const {
    std::vector<std::size_t> left;
    for (std::size_t solver = 0; solver < solvers_.size(); ++solver) {
      if (!solvers_[solver]->serial().failure) left.push_back(solver);
    }
    return left;
  }

  void time_slice(std::size_t solver, std::size_t slice, const Stopwatch& stopwatch) {
    Series& series = solvers_[solver]->serial();
    SliceReadings& readings = readings_[solver][slice];
    const Seconds limit = solvers_[solver]->limit_for(to_double(slices_[slice].indices.size()));
    const auto time_it = [&] {
      const Watchdog watchdog(series.key.solver, to_double(plan_.iterations) * limit);
      return readings.pass->time(plan_.iterations, limit, stopwatch);
    };
    const PassResult result = checked(time_it(), slices_[slice], series, limit, workload_);
    series.failure = result.failure;
    series.peak_bytes = std::max(series.peak_bytes, result.peak_bytes);
    readings.seconds.push_back(result.timing.seconds);
    readings.utilisation.push_back(result.timing.cpu_seconds / result.timing.seconds);
    readings.work += result.work();
  }

  /// A repetition's figures are scaled up from the stratum to all the series' instances.
  void store(Solver& solver, std::span<const SliceReadings> readings,
             std::span<const SliceReadings> baseline) const {
    Series& series = solver.serial();
    if (series.is_program()) series.launches = units_in(series.instances, plan_.unit);
    const double scale = to_double(series.instances) / to_double(instances_);
    Timing timing{.iterations = plan_.rounds * plan_.iterations};
    double work = 0;
    for (std::size_t slice = 0; slice < slices_.size(); ++slice) {
      const SliceReadings& own = readings[slice];
      const double seconds = scale * paired_seconds(own.seconds, baseline[slice].seconds);
      timing.seconds += seconds;
      timing.cpu_seconds += seconds * median(own.utilisation);
      work += to_double(own.work);
    }
    series.repetitions.push_back(
        {.timing = timing,
         .work = static_cast<std::uint64_t>(std::round(scale * work / to_double(plan_.rounds))),
         .startup = to_double(series.launches) * solver.startup,
         .sampled = instances_ < workload_.size() ? instances_ : 0});
  }

  SlicePlan plan_;
  Workload& workload_;
  std::uint64_t instances_ = 0;
  std::vector<Selection> slices_;
  std::vector<Solver*> solvers_;
  std::vector<std::vector<SliceReadings>> readings_;  // By solver, and then by slice.
};

}  // namespace

void time_block(std::span<Solver* const> solvers, Workload& workload, const Stopwatch& stopwatch) {
  const Workers alone;
  std::list<SliceGroup> groups;
  for (Solver* solver : solvers) {
    auto group = std::ranges::find(groups, solver->serial().slice_plan, &SliceGroup::plan);
    if (group == groups.end()) group = groups.emplace(group, solver->serial(), workload);
    group->add(*solver, alone);
  }

  // Each group's turns are spread evenly over the block, so that all groups meet the same drift.
  std::multimap<double, std::pair<SliceGroup*, std::size_t>> turns;
  for (SliceGroup& group : groups) {
    for (std::size_t turn = 0; turn < group.turns(); ++turn)
      turns.emplace((to_double(turn) + 0.5) / to_double(group.turns()), std::pair(&group, turn));
  }
  Random random(1, solvers.front()->serial().repetitions.size());
  for (const auto& [group, turn] : std::views::values(turns))
    group->take_turn(turn, random, stopwatch);
  std::ranges::for_each(groups, &SliceGroup::store_repetitions);
}

}  // namespace puzzlebench
