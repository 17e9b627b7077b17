#include "puzzlebench/bench/measure/session.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <tuple>

#include "puzzlebench/bench/measure/analysis.hpp"
#include "puzzlebench/bench/measure/cores.hpp"
#include "puzzlebench/bench/runs/failures.hpp"
#include "puzzlebench/bench/runs/run_file.hpp"
#include "puzzlebench/bench/terminal/figures.hpp"
#include "puzzlebench/core/support/error.hpp"

namespace puzzlebench {
namespace {

/// Bounds on a run's file, when nobody has chosen its repetitions.
constexpr std::size_t kMostBlocks = kMaxRunEntries / 2;
constexpr std::size_t kMostCases = 20'000;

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

/// A parallel contender cannot be measured if enough instances for its threads take too long.
/// One that may drop out also needs time for a fair sample.
void require_time_for_slice(const Seat& seat, std::size_t instances, bool may_drop_out) {
  constexpr std::uint64_t kFairSample = 10;
  const std::uint64_t fewest =
      std::min<std::uint64_t>(std::max(seat.contender->fewest_at(seat.trial->instance_seconds),
                                       may_drop_out ? kFairSample : 1),
                              instances);
  const double seconds = static_cast<double>(fewest) * seat.trial->instance_seconds;
  if (seat.series->measured() || seat.series->failure || seconds <= 2 * seat.limit.count()) return;
  seat.series->failure = {true,
                          fmt::format("out of time: its threads need {}, which take {}",
                                      counted(fewest, "instance"), duration(seconds)),
                          seat.limit.count(), 0, "time limit"};
}

}  // namespace

Session::Session(const Run& run, std::vector<Contest> contests, Setup setup)
    : run_(run), contests_(std::move(contests)), setup_(std::move(setup)) {
  if (!cores_are_alike(run_.machine.other_load)) setup_.stopwatch.change_core = [] {};
  run_.datasets.clear();
  run_.series.clear();
  for (const Contest& contest : contests_) add(contest, run);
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

Seat Session::try_solver(const Solver& solver, Workload& workload, Series& series) {
  const Seconds limit = solver.may_drop_out ? setup_.time_limit / 2 : setup_.time_limit;
  Trial& trial = trials_.emplace_back();
  if (series.failure) return {&solver.serial, &series, &trial, limit};

  const Seconds share = std::min(setup_.seconds / static_cast<double>(solvers_), Seconds(20));
  const TrialPlan plan{.limit = limit,
                       .batches = (run_.ranks ? 0.015 : 0.005) * share,
                       .singles = (run_.ranks && !series.measured() ? 0.12 : 0.03) * share,
                       .kept = std::min<std::size_t>(run_.ranks ? 500 : 50, kMostCases / solvers_)};
  trial = run_trial(solver.serial, plan, workload, setup_.stopwatch);
  series.failure = trial.failure;
  if (!series.measured() && !series.failure) {
    series.instance_times = trial.instance_times;
    series.cases = trial.cases;
  }
  disqualify_wrong_solvers(run_);
  return {&solver.serial, &series, &trial, limit};
}

void Session::open_matches(Contest& contest, Series*& next, BeforeStep before_step) {
  constexpr double kGlance = 0.01;
  if (contest.solvers.empty()) return;
  before_step(next->key, -1);
  const Seconds glance = kGlance * setup_.seconds / static_cast<double>(contests_.size());
  contest.workload.find_answers(std::min(glance, setup_.time_limit), setup_.time_limit);

  std::vector<Seat> serial;
  std::vector<Match> parallel;
  for (const Solver& solver : contest.solvers) {
    before_step(next->key, -1);
    const Seat alone = serial.emplace_back(try_solver(solver, contest.workload, *next++));
    std::map<int, std::vector<Seat>> by_threads;
    for (const Contender& contender : solver.parallel) {
      const Seat seat{&contender, next++, alone.trial, alone.limit};
      require_time_for_slice(seat, contest.workload.size(), solver.may_drop_out);
      by_threads[seat.series->key.threads].push_back(seat);
    }
    for (const auto& seats : by_threads)
      parallel.emplace_back(contest.workload, seats.second, alone);
  }
  matches_.emplace_back(contest.workload, serial);
  matches_.insert(matches_.end(), parallel.begin(), parallel.end());
}

std::size_t Session::most_blocks() const { return kMostBlocks / run_.series.size(); }

void Session::share_time() {
  constexpr Seconds kMoment{0.4};  // Blocks that are closer tell the same of the machine.
  constexpr std::size_t kMostMoments = 128;
  double weights = 0;
  for (const Match& match : matches_) weights += match.weight();
  const double left = std::max(setup_.seconds - spent(), setup_.seconds / 2).count();
  for (Match& match : matches_) {
    const double moments = std::min(left / kMoment.count(),
                                    static_cast<double>(std::min(kMostMoments, most_blocks())));
    match.cut({left * match.weight() / std::max(weights, 1.0), run_.repetitions,
               setup_.min_time.count(), setup_.sample, run_.precision, moments});
  }
}

// A margin falls with the square root of the time, so a second takes most off the match whose
// margin is widest for the time that it has had.
// It counts as no less than the precision, since few blocks can agree by luck, and as no more than
// twice that, or one match would starve the others.
Match* Session::next_match() {
  const std::size_t fewest = run_.repetitions > 0 ? run_.repetitions : kEnoughRepetitions;
  std::vector<Match*> open;
  for (Match& match : matches_) {
    if (!match.seats().empty()) open.push_back(&match);
  }
  if (open.empty()) return nullptr;
  Match* const behind = std::ranges::min(open, {}, &Match::blocks);
  if (behind->blocks() < fewest) return behind;
  if (run_.repetitions > 0 || spent() >= setup_.seconds) return nullptr;

  Match* best = nullptr;
  double best_gain = -1;
  for (Match* match : open) {
    const double margin = match->margin();
    if (match->blocks() >= match->blocks_to_stop() && margin <= run_.precision) continue;
    if (match->blocks() >= most_blocks()) continue;
    const double gain = std::clamp(margin, run_.precision, 2 * run_.precision) * match->weight() /
                        (match->spent().count() + 1e-9);
    if (gain > best_gain) std::tie(best, best_gain) = std::pair(match, gain);
  }
  return best;
}

void Session::measure(BeforeStep before_step) {
  if (run_.complete) return;
  Series* next = run_.series.data();
  for (Contest& contest : contests_) open_matches(contest, next, before_step);
  share_time();
  double step = 0;
  for (Match* match = next_match(); match != nullptr; match = next_match(), ++step) {
    const double steps = run_.repetitions * static_cast<double>(matches_.size());
    const double share = steps > 0 ? step / steps : spent() / setup_.seconds;
    before_step(match->seats().front().series->key, std::min(share, 1.0));
    match->observe();
    match->add_block(setup_.stopwatch, run_);
    disqualify_wrong_solvers(run_);
  }
  run_.complete = true;
}

Run Session::run() const {
  Run run = run_;
  run.spent = matches_.empty() ? run_.spent : spent().count();
  for (std::size_t index = 0; index < contests_.size(); ++index) {
    const Workload& workload = contests_[index].workload;
    DatasetInfo& dataset = run.datasets[index];
    dataset.confirmed = std::max(dataset.confirmed, workload.confirmed());
    if (const AnswerCounts counts = workload.answer_counts(); !counts.empty())
      dataset.answers = counts;
  }
  drop_empty_series(run, may_drop_out_);
  bound_timelines(run);
  return run;
}

}  // namespace puzzlebench
