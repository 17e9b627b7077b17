#include "puzzlebench/bench/measure/session.hpp"

#include <algorithm>

#include "puzzlebench/bench/measure/pilot.hpp"
#include "puzzlebench/bench/measure/unpaired.hpp"
#include "puzzlebench/bench/runs/failures.hpp"
#include "puzzlebench/bench/runs/run_file.hpp"
#include "puzzlebench/bench/terminal/figures.hpp"
#include "puzzlebench/core/support/error.hpp"

namespace puzzlebench {
namespace {

// These bounds on a whole run keep its file small enough to be read back.
constexpr std::size_t kMostRepetitions = kMaxRunEntries / 2;
constexpr std::size_t kMostPilotCases = 20'000;
constexpr std::size_t kMostHistogramBars = 50'000;
constexpr std::size_t kMostSpans = 50'000;

/// A PilotPlan whose times are fractions of the time that a solver has.
struct PilotSizes {
  double batch_time;
  double case_time;
  std::size_t cases_kept;
};

// `compare` shows single instances, so it times and keeps more of them than `bench`.
constexpr PilotSizes kPilotOfBench{.batch_time = 0.005, .case_time = 0.03, .cases_kept = 50};
constexpr PilotSizes kPilotOfCompare{.batch_time = 0.015, .case_time = 0.12, .cases_kept = 500};

/// The pass that counts the work on a whole data set may cost about as much as one block.
constexpr double kFractionForWholePass = 1.0 / 16;

/// A solver that has more time than this gains nothing from a longer pilot run.
constexpr Seconds kAmpleSolverTime{20};

/// Cross-checking the expected answers may take this fraction of a run, which nobody will miss.
constexpr double kFractionForCrossChecks = 0.01;

/// A speedup on fewer instances says little.
constexpr double kSmallestUsefulBatch = 5;

/// Leaves out the speedups of a solver that cannot finish a useful batch within its time limit.
void skip_slow_speedups(Solver& solver) {
  if (Seconds(kSmallestUsefulBatch * solver.pilot.instance_seconds) <= solver.limit) return;
  for (Configuration& one : solver.parallel()) {
    if (!one.series.measured() && !one.series.failure)
      one.series.failure = out_of_time(solver.limit, 0);
  }
}

/// Keeps the run's file small, by dropping the histograms and timelines that are beyond its bounds.
void bound_size(Run& run) {
  for (std::size_t bars = 0; DatasetInfo& dataset : run.datasets) {
    if (bars + dataset.answers.size() > kMostHistogramBars) dataset.answers.clear();
    bars += dataset.answers.size();
  }
  for (std::size_t spans = 0; Series& series : run.series) {
    if (!series.recording) continue;
    Recording& recording = *series.recording;
    spans += recording.spans.size() + recording.roots.size();
    if (spans <= kMostSpans) continue;
    recording.spans.clear();
    recording.roots.clear();
  }
}

/// Adds the answers that were found, and the features of each instance that was timed alone.
DatasetInfo describe_dataset(const Experiment& experiment) {
  const Workload& workload = experiment.workload;
  DatasetInfo dataset = experiment.dataset;
  dataset.confirmed = std::max(dataset.confirmed, workload.confirmed());
  if (AnswerCounts counts = workload.answer_counts(); !counts.empty())
    dataset.answers = std::move(counts);
  for (const Solver& solver : experiment.solvers) {
    for (const Case& one : solver.serial().cases) {
      if (dataset.features.contains(one.number)) continue;
      std::vector<Feature> features = workload.features(one.number - 1);
      features.resize(std::min(features.size(), kMaxFeatures));
      dataset.feature_names.clear();
      for (const auto& [name, value] : features) {
        dataset.feature_names.emplace_back(name);
        dataset.features[one.number].push_back(value);
      }
    }
  }
  return dataset;
}

}  // namespace

Session::Session(Run run, std::vector<Experiment> experiments, Setup setup)
    : header_(std::move(run)), experiments_(std::move(experiments)), setup_(std::move(setup)) {
  std::size_t cases = 0;
  for (Experiment& experiment : experiments_) {
    restore(experiment);
    solvers_ += experiment.solvers.size();
    cases += experiment.solvers.size() * experiment.workload.size();
  }
  header_.datasets.clear();
  header_.series.clear();

  if (header_.every_instance && cases > kMaxRunCases) {
    throw Error("--every-instance keeps up to " + grouped(kMaxRunCases) +
                " times, one for each solver and instance, and this run needs " + grouped(cases) +
                "; choose fewer solvers or instances");
  }
  const std::size_t repetitions = std::max<std::size_t>(header_.repetitions, kEnoughRepetitions);
  if (series_.size() * (repetitions + kAggregates) > kMaxRunEntries) {
    throw Error("a run holds at most " + counted(kMaxRunEntries, "measurement") +
                "; ask for fewer configurations or repetitions");
  }
}

// Takes over what an earlier run has of the experiment.
void Session::restore(Experiment& experiment) {
  DatasetInfo& dataset = experiment.dataset;
  if (const DatasetInfo* const stored = header_.dataset(dataset.puzzle, dataset.name))
    dataset = *stored;
  for (Solver& solver : experiment.solvers) {
    for (Configuration& configuration : solver.configurations) {
      Series& series = *series_.emplace_back(&configuration.series);
      if (const Series* const stored = header_.find(series.key)) {
        series = *stored;
      } else if (was_left_out(dataset, series.key)) {
        series.failure = out_of_time({}, 0);
      }
    }
  }
}

Seconds Session::spent() const {
  return Seconds(header_.spent) + (setup_.stopwatch.now() - start_);
}

void Session::pilot(Solver& solver, Workload& workload) {
  // A solver that the run can do without is given up sooner, to leave the others more time.
  solver.limit = solver.may_drop_out ? setup_.time_limit / 2 : setup_.time_limit;
  if (solver.serial().failure) return;

  const Seconds time = std::min(setup_.seconds / to_double(solvers_), kAmpleSolverTime);
  const bool shows_cases = header_.from_compare && !header_.every_instance;
  const PilotSizes& sizes = shows_cases ? kPilotOfCompare : kPilotOfBench;
  const bool resumed = solver.serial().measured();  // Then it has timed its single instances.
  const PilotPlan plan{.batch_time = sizes.batch_time * time,
                       .case_time = (resumed ? kPilotOfBench : sizes).case_time * time,
                       .cases_kept = header_.every_instance
                                         ? 0
                                         : std::min(sizes.cases_kept, kMostPilotCases / solvers_),
                       .whole_pass_time = kFractionForWholePass * time};
  run_pilot(solver, plan, workload, setup_.stopwatch);
  disqualify_wrong_solvers(series_);
  if (solver.minor) skip_slow_speedups(solver);
}

void Session::open_comparisons(Experiment& experiment, BeforeStep before_step) {
  auto& [dataset, workload, solvers] = experiment;
  if (solvers.empty()) return;
  before_step(solvers.front().serial().key, std::nullopt);
  const Seconds cross_check =
      kFractionForCrossChecks * setup_.seconds / to_double(experiments_.size());
  workload.find_answers(std::min(cross_check, setup_.time_limit), setup_.time_limit);

  for (Solver& solver : solvers) {
    before_step(solver.serial().key, std::nullopt);
    pilot(solver, workload);
    agenda_.speedups.emplace_back(workload, placement_, solver);
  }
  const bool shows_baseline = !header_.from_compare || header_.baseline_requested;
  agenda_.serial.emplace_back(workload, solvers, shows_baseline ? dataset.baseline : "");
}

// The comparisons get at least half of the time, however much was spent before them.
void Session::plan_comparisons() {
  agenda_.most_repetitions = kMostRepetitions / std::max<std::size_t>(series_.size(), 1);
  double weights = 0;
  for (const Comparison* one : agenda_.active()) weights += one->weight();
  const double left = std::max(setup_.seconds - spent(), setup_.seconds / 2).count();
  for (Comparison* one : agenda_.active()) {
    one->plan({left * one->weight() / weights, header_.repetitions, setup_.min_time.count(),
               setup_.sample, header_.precision});
  }
}

void Session::measure(BeforeStep before_step) {
  if (header_.complete) return;
  for (Experiment& experiment : experiments_) open_comparisons(experiment, before_step);
  plan_comparisons();
  while (Comparison* const next = agenda_.next(header_, setup_.seconds - spent())) {
    const double done = header_.repetitions > 0
                            ? to_double(next->repetitions()) / header_.repetitions
                            : spent() / setup_.seconds;
    before_step(next->first_active()->key, std::min(done, 1.0));
    next->step(setup_.stopwatch);
    disqualify_wrong_solvers(series_);
  }
  if (header_.every_instance) {
    for (Experiment& experiment : experiments_) {
      const Key label{experiment.dataset.puzzle, experiment.dataset.name, "every instance"};
      time_every_instance(experiment.solvers, experiment.workload, setup_.stopwatch,
                          [&](double done) { before_step(label, done); });
      disqualify_wrong_solvers(series_);
    }
  }
  header_.complete = true;
}

Run Session::run() const {
  Run run = header_;
  const bool has_begun = !agenda_.serial.empty();
  if (has_begun) run.spent = spent().count();
  std::vector<bool> may_drop_out;
  for (const Experiment& experiment : experiments_) {
    run.datasets.push_back(describe_dataset(experiment));
    for (const Solver& solver : experiment.solvers) {
      for (const Configuration& one : solver.configurations) {
        run.series.push_back(experiment.workload.with_final_verdict(one.series));
        may_drop_out.push_back(solver.may_drop_out);
      }
    }
  }
  disqualify_wrong_solvers(run);
  drop_empty_series(run, may_drop_out);
  bound_size(run);
  return run;
}

}  // namespace puzzlebench
