#include "puzzlebench/bench/mining/time_miner.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "puzzlebench/bench/measure/statistics.hpp"
#include "puzzlebench/bench/terminal/interrupt.hpp"
#include "puzzlebench/bench/terminal/lists.hpp"

namespace puzzlebench {
namespace {

/// Every member is timed again in every round, so a larger population would slow the climb.
constexpr std::size_t kLeastPopulation = 4;

/// One new instance in this many goes on to the final timings, which cost several times as much.
constexpr std::size_t kScreenedForOne = 6;

/// Each thread sends at least this many on, as one timing alone often picks the wrong one.
constexpr std::size_t kLeastPromoted = 2;

/// A finalist is timed this many times. The least of them has seldom been disturbed.
constexpr std::size_t kFinalTimings = 3;

/// The first steps draw from the family, as its instances differ far more than edits do. So does
/// one later step in kStepsForOneDraw.
constexpr std::uint64_t kFirstDraws = 24;
constexpr int kStepsForOneDraw = 8;

/// A step makes 1, 2, 4... edits, up to 2 to this power. One alone is often lost in the noise.
constexpr int kMostEditDoublings = 5;

/// Each shard draws from its own range of the family's instances.
constexpr std::uint64_t kDrawsForShard = std::uint64_t{1} << 32;

}  // namespace

TimeMiner::TimeMiner(const AnyPuzzle& puzzle, const MiningPlan& plan, TimedSolver solver,
                     std::optional<TimedSolver> against)
    : puzzle_(puzzle),
      maker_(puzzle.generator(plan.start, plan.patience)),
      solver_(std::move(solver)),
      against_(std::move(against)),
      keep_(plan.keep),
      population_size_(std::max(keep_, kLeastPopulation)),
      random_(~plan.start.seed, plan.shard.index),
      next_draw_((plan.shard.index - 1) * kDrawsForShard) {}

double TimeMiner::score_of(const Candidate& one) const {
  if (std::isinf(one.own)) return 0;
  return against_ ? kScoreOfRatioOne * one.own / one.against : kScoreOfOneSecond * one.own;
}

void TimeMiner::keep_best(Candidates& candidates, std::size_t count) const {
  std::ranges::stable_sort(candidates, std::greater{},
                           [&](const Candidate& one) { return score_of(one); });
  candidates.resize(std::min(candidates.size(), count));
}

// A puzzle that has no edits is searched by drawing alone.
TimeMiner::Candidate TimeMiner::next_candidate() {
  if (!population_.empty() && steps_ >= kFirstDraws && !random_.one_in(kStepsForOneDraw)) {
    // Tournament selection: the better of two members is the parent.
    const int first = random_.below(static_cast<int>(population_.size()));
    const int second = random_.below(static_cast<int>(population_.size()));
    Instances edited = population_[std::min(first, second)].instance;
    for (int edits = 1 << random_.between(0, kMostEditDoublings); edits > 0 && !edited.empty();
         --edits)
      edited = maker_->edit(edited, random_);
    if (!edited.empty()) return {edited};
  }
  return {maker_->make(next_draw_++, 1, Workers()), true};
}

double TimeMiner::cpu_seconds(const TimedSolver& solver, Candidate& one, std::size_t slot) const {
  const PassResult result = solver.solve(one.instance, slot);
  if (interrupted()) throw Interrupted{};
  if (result.failure) {
    if (result.failure->out_of_time && &solver != &solver_) return kUnlimited.count();
    throw SolverFailed{solver.name, *result.failure, one.instance};
  }
  const int answer = result.results.front().answer;
  const bool is_quickest = solver.name == puzzle_.variant_in(Role::quickest).name;
  if (!one.answer) one.answer = is_quickest ? answer : puzzle_.answers(one.instance).front();
  if (answer != *one.answer) {
    const auto message = fmt::format("{}: expected {}, got {}", kWrongAnswer, *one.answer, answer);
    throw SolverFailed{solver.name, {.message = message}, one.instance};
  }
  return std::max(result.timing.cpu_seconds, 1 / kScoreOfOneSecond);
}

// A whole list is timed on one core, so that none of its candidates gains from a slower core.
void TimeMiner::time_lists(std::span<Candidates> lists, const Workers& workers,
                           FunctionRef<bool()> stop) const {
  workers.for_each(lists.size(), [&](std::size_t index) {
    for (Candidate& one : lists[index]) {
      if (stop()) return;
      one.own = cpu_seconds(solver_, one, workers.current());
      if (against_) one.against = cpu_seconds(*against_, one, workers.current());
    }
  });
}

// Times up to `most` new candidates once, and returns the best of each thread's.
TimeMiner::Candidates TimeMiner::screen(std::uint64_t most, const Workers& workers,
                                        FunctionRef<bool()> stop) {
  const std::size_t threads = workers.threads();
  const std::size_t vacancies = population_size_ - population_.size();
  const std::size_t promoted = std::max(kLeastPromoted, (vacancies + threads - 1) / threads);
  std::vector<Candidates> by_thread(threads);
  for (std::uint64_t step = 0; step < std::min(most, threads * promoted * kScreenedForOne); ++step)
    by_thread[step % threads].push_back(next_candidate());
  time_lists(by_thread, workers, stop);

  Candidates best;
  for (Candidates& screened : by_thread) {
    std::erase_if(screened, [](const Candidate& one) { return std::isinf(one.own); });
    steps_ += screened.size();
    for (const Candidate& one : screened) {
      if (one.unedited) unedited_scores_.push_back(score_of(one));
    }
    keep_best(screened, promoted);
    best = std::move(best) + screened;
  }
  return best;
}

void TimeMiner::run_round(std::uint64_t most, const Workers& workers,
                          FunctionRef<bool()> stop) try {
  Candidates finalists;
  std::set<std::string> texts;
  for (const Candidate& one : population_ + screen(most, workers, stop)) {
    if (texts.insert(puzzle_.to_text(one.instance)).second) finalists.push_back(one);
  }
  std::vector<Candidates> timings(kFinalTimings, finalists);
  time_lists(timings, workers, stop);
  if (!stop()) {
    finalists = timings.front();
    for (const Candidates& timing : timings) {
      for (std::size_t at = 0; at < finalists.size(); ++at) {
        finalists[at].own = std::min(finalists[at].own, timing[at].own);
        finalists[at].against = std::min(finalists[at].against, timing[at].against);
      }
    }
  } else if (!population_.empty()) {
    return;  // A round that is cut short counts only if there is nothing else to show.
  }
  keep_best(finalists, population_size_);
  population_ = std::move(finalists);
} catch (const Interrupted&) {
  return;  // The caller sees the interrupt too, and writes the population.
}

std::optional<std::int64_t> TimeMiner::best_score() const {
  if (population_.empty() || score_of(population_.front()) == 0) return std::nullopt;
  return std::llround(score_of(population_.front()));
}

std::optional<std::int64_t> TimeMiner::typical_score() const {
  if (unedited_scores_.empty()) return std::nullopt;
  return std::llround(median(unedited_scores_));
}

Instances TimeMiner::best() const {
  std::vector<Instances> best;
  for (const Candidate& one : std::span(population_).first(std::min(keep_, population_.size())))
    best.push_back(one.instance);
  return puzzle_.join(best);
}

}  // namespace puzzlebench
