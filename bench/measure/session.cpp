#include "puzzlebench/bench/measure/session.hpp"

#include <algorithm>

#include "puzzlebench/bench/measure/every_instance.hpp"
#include "puzzlebench/bench/runs/failures.hpp"
#include "puzzlebench/bench/runs/run_file.hpp"
#include "puzzlebench/bench/terminal/figures.hpp"
#include "puzzlebench/core/support/error.hpp"

namespace puzzlebench {
namespace {

/// Bounds on a run's file, when nobody has chosen its repetitions.
constexpr std::size_t kMostRepetitions = kMaxRunEntries / 2;
constexpr std::size_t kMostCases = 20'000;

/// So that the run can be read back, the histograms of answers end where they would pass this many
/// bars in all.
void bound_histograms(Run& run) {
  constexpr std::size_t kMostBars = 50'000;
  for (std::size_t bars = 0; DatasetInfo& dataset : run.datasets) {
    if (bars + dataset.answers.size() > kMostBars) dataset.answers.clear();
    bars += dataset.answers.size();
  }
}

/// Beyond this many spans and roots in all, a recording keeps only its projection.
void bound_timelines(Run& run) {
  constexpr std::size_t kMostSpans = 50'000;
  for (std::size_t spans = 0; Series& series : run.series) {
    if (!series.recording) continue;
    Recording& recording = *series.recording;
    spans += recording.spans.size() + recording.roots.size();
    if (spans <= kMostSpans) continue;
    recording.spans.clear();
    recording.roots.clear();
  }
}

/// Describes the instances that any solver was timed on alone.
void add_features(const Workload& workload, std::span<const Series> all, DatasetInfo& dataset) {
  for (const Series& series : all) {
    if (series.key.puzzle != dataset.puzzle || series.key.dataset != dataset.name) continue;
    for (const Case& one : series.cases) {
      if (dataset.features.contains(one.number)) continue;
      std::vector<Feature> features = workload.features(one.number - 1);
      if (features.empty()) return;
      features.resize(std::min(features.size(), kMaxFeatures));
      dataset.feature_names.clear();
      for (const auto& [name, value] : features) {
        dataset.feature_names.emplace_back(name);
        dataset.features[one.number].push_back(value);
      }
    }
  }
}

void require_room_for_every_instance(std::span<const Contest> contests) {
  std::size_t cases = 0;
  for (const Contest& contest : contests) cases += contest.workload.size() * contest.solvers.size();
  if (cases <= kMaxRunCases) return;
  throw Error("--every-instance keeps up to " + grouped(kMaxRunCases) +
              " times, one for each solver and instance, and this run needs " + grouped(cases) +
              "; choose fewer solvers or instances");
}

/// The parts of a solver's share of the run that its pilot takes. See PilotPlan.
struct PilotShares {
  double batches;
  double singles;
  std::size_t cases;
};

/// `compare` shows single instances, so it times and keeps more of them than `bench`.
constexpr PilotShares kPilotOfBench{.batches = 0.005, .singles = 0.03, .cases = 50};
constexpr PilotShares kPilotOfCompare{.batches = 0.015, .singles = 0.12, .cases = 500};

/// A pass over the whole data set may cost about as much as one block.
constexpr double kShareForWholePass = 1.0 / 16;

/// A longer run gains nothing from a longer pilot.
constexpr Seconds kLongestShare{20};

/// Speedups that nobody asked for are left out if a batch of a few instances would take long.
bool is_too_slow_for_speedups(const Solver& solver, const Measurement& serial) {
  constexpr double kFewInstances = 5;
  return solver.minor && Seconds(kFewInstances * serial.pilot->instance_seconds) > serial.limit;
}

}  // namespace

Session::Session(const Run& run, std::vector<Contest> contests, Setup setup)
    : run_(run), contests_(std::move(contests)), setup_(std::move(setup)) {
  run_.datasets.clear();
  run_.series.clear();
  for (const Contest& contest : contests_) add(contest, run);
  if (run_.every_instance) require_room_for_every_instance(contests_);
  const std::size_t blocks = std::max<std::size_t>(run_.repetitions, kEnoughRepetitions);
  if (run_.series.size() * (blocks + kAggregates) > kMaxRunEntries) {
    throw Error("a run holds at most " + counted(kMaxRunEntries, "measurement") +
                "; ask for fewer configurations or repetitions");
  }
}

void Session::add(const Contest& contest, const Run& earlier) {
  const DatasetInfo* const stored = earlier.dataset(contest.dataset.puzzle, contest.dataset.name);
  if (stored != nullptr && stored->sha256 != contest.dataset.sha256) {
    throw Error("cannot resume: the data set " + quote(stored->name) +
                " has changed since the run began");
  }
  const DatasetInfo& dataset =
      run_.datasets.emplace_back(stored != nullptr ? *stored : contest.dataset);
  for (const Solver& solver : contest.solvers) {
    const auto add_series = [&](const Contender& contender) {
      const Series* const found = earlier.find(contender.series.key);
      Series& series = run_.series.emplace_back(found != nullptr ? *found : contender.series);
      if (found == nullptr && was_left_out(dataset, series.key))
        series.failure = out_of_time({}, 0);
      may_drop_out_.push_back(solver.may_drop_out);
    };
    add_series(solver.serial);
    std::ranges::for_each(solver.parallel, add_series);
    ++solvers_;
  }
}

Seconds Session::spent() const { return Seconds(run_.spent) + (setup_.stopwatch.now() - start_); }

Measurement Session::try_solver(const Solver& solver, Workload& workload, Series& series) {
  const Seconds limit = solver.may_drop_out ? setup_.time_limit / 2 : setup_.time_limit;
  Pilot& pilot = pilots_.emplace_back();
  if (series.failure) return {&solver.serial, &series, &pilot, limit};

  const Seconds share = std::min(setup_.seconds / static_cast<double>(solvers_), kLongestShare);
  const bool resumed = series.measured();
  const PilotShares& shares = run_.ranks && !run_.every_instance ? kPilotOfCompare : kPilotOfBench;
  const PilotPlan plan{.limit = limit,
                       .batches = shares.batches * share,
                       .singles = (resumed ? kPilotOfBench : shares).singles * share,
                       .kept = std::min(shares.cases, kMostCases / solvers_),
                       .whole = resumed ? Seconds(0) : kShareForWholePass * share};
  pilot = run_pilot(solver.serial, series, plan, workload, setup_.stopwatch);
  series.failure = pilot.failure;
  if (!resumed && !series.failure) {
    series.instance_times = pilot.instance_times;
    if (!run_.every_instance) series.cases = pilot.cases;
    series.batch_work = pilot.batch_work;
  }
  disqualify_wrong_solvers(run_);
  return {&solver.serial, &series, &pilot, limit};
}

void Session::open_comparisons(Contest& contest, Series*& next, BeforeStep before_step) {
  constexpr double kShareForCrossChecks = 0.01;
  if (contest.solvers.empty()) return;
  before_step(next->key, -1);
  const Seconds cross_check =
      kShareForCrossChecks * setup_.seconds / static_cast<double>(contests_.size());
  contest.workload.find_answers(std::min(cross_check, setup_.time_limit), setup_.time_limit);

  std::vector<Measurement> serial;
  for (const Solver& solver : contest.solvers) {
    before_step(next->key, -1);
    const Measurement alone = serial.emplace_back(try_solver(solver, contest.workload, *next++));
    std::vector<Measurement> parallel;
    for (const Contender& contender : solver.parallel) {
      Series& series = *next++;
      parallel.push_back({&contender, &series, alone.pilot, alone.limit});
      if (!series.measured() && !series.failure && is_too_slow_for_speedups(solver, alone))
        series.failure = out_of_time(alone.limit, 0);
    }
    agenda_.speedups.emplace_back(contest.workload, placement_, alone, parallel, solver.minor);
  }
  agenda_.serial.emplace_back(contest.workload, serial);
  serial_by_dataset_.emplace_back(&contest.workload, serial);
}

void Session::share_time() {
  agenda_.most_repetitions = kMostRepetitions / std::max<std::size_t>(run_.series.size(), 1);
  double weights = 0;
  for (const Comparison* one : agenda_.all()) weights += one->weight();
  const double left = std::max(setup_.seconds - spent(), setup_.seconds / 2).count();
  for (Comparison* one : agenda_.all()) {
    one->allot({left * one->weight() / weights, run_.repetitions, setup_.min_time.count(),
                setup_.sample, run_.precision});
  }
}

// A solver that has dropped out has no series in the run, and so no place for its times.
void Session::time_instances(BeforeStep before_step) {
  for (auto& [workload, solvers] : serial_by_dataset_) {
    const Key key = solvers.front().series->key;
    std::erase_if(solvers, [&](const Measurement& one) {
      return one.series->failure && may_drop_out_[one.series - run_.series.data()];
    });
    time_every_instance(solvers, *workload, setup_.stopwatch, [&](double share) {
      before_step({key.puzzle, key.dataset, "every instance"}, share);
    });
    disqualify_wrong_solvers(run_);
  }
}

void Session::measure(BeforeStep before_step) {
  if (run_.complete) return;
  Series* series = run_.series.data();
  for (Contest& contest : contests_) open_comparisons(contest, series, before_step);
  share_time();
  while (Comparison* const next = agenda_.next(run_, setup_.seconds - spent())) {
    const double share = run_.repetitions > 0
                             ? static_cast<double>(next->repetitions()) / run_.repetitions
                             : spent() / setup_.seconds;
    before_step(next->active().front().series->key, std::min(share, 1.0));
    next->step(setup_.stopwatch, run_);
    disqualify_wrong_solvers(run_);
  }
  if (run_.every_instance) time_instances(before_step);
  run_.complete = true;
}

Run Session::run() const {
  Run run = run_;
  run.spent = agenda_.serial.empty() ? run_.spent : spent().count();
  for (std::size_t index = 0; index < contests_.size(); ++index) {
    const Workload& workload = contests_[index].workload;
    DatasetInfo& dataset = run.datasets[index];
    dataset.confirmed = std::max(dataset.confirmed, workload.confirmed());
    if (const AnswerCounts counts = workload.answer_counts(); !counts.empty())
      dataset.answers = counts;
    add_features(workload, run.series, dataset);
    for (std::size_t at = 0; at < run.series.size(); ++at) {
      if (auto failure = workload.final_verdict(run_.series[at])) run.series[at].failure = failure;
    }
  }
  disqualify_wrong_solvers(run);
  drop_empty_series(run, may_drop_out_);
  bound_histograms(run);
  bound_timelines(run);
  return run;
}

}  // namespace puzzlebench
