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

/// Of so many new instances, one goes on to the final timings.
constexpr std::size_t kScreenedForOne = 6;

/// The least of this many times is seldom one that was interrupted.
constexpr std::size_t kFinalTimings = 3;

/// The first steps draw from the family, as its instances differ far more than edits do. So does
/// one later step in kStepsForOneDraw.
constexpr std::uint64_t kFirstDraws = 24;
constexpr int kStepsForOneDraw = 8;

/// A step makes 1, 2, 4... edits, up to 2 to this power. One alone is often lost in the noise.
constexpr int kMostEditDoublings = 5;

/// Each shard draws from its own stretch of the family's instances.
constexpr std::uint64_t kDrawsForShard = std::uint64_t{1} << 32;

}  // namespace

TimeMiner::TimeMiner(const AnyPuzzle& puzzle, const MiningPlan& plan, TimedSolver solver,
                     std::optional<TimedSolver> against)
    : puzzle_(puzzle),
      maker_(puzzle.generator(plan.start, plan.patience)),
      solver_(std::move(solver)),
      against_(std::move(against)),
      keep_(plan.keep),
      random_(~plan.start.seed, plan.shard.index),
      next_draw_((plan.shard.index - 1) * kDrawsForShard) {}

std::size_t TimeMiner::population_size() const { return std::max(keep_, kLeastPopulation); }

// A puzzle that has no edits is searched by drawing alone.
TimeMiner::Candidate TimeMiner::next_candidate() {
  if (!population_.empty() && steps_ >= kFirstDraws && !random_.one_in(kStepsForOneDraw)) {
    // The better of two members is the parent.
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

double TimeMiner::cpu_seconds(const TimedSolver& solver, const Instances& one,
                              std::size_t slot) const {
  const PassResult result = solver.solve(one, slot);
  if (interrupted()) throw Interrupted{};
  if (result.failure) {
    if (result.failure->out_of_time && &solver != &solver_) return kUnlimited.count();
    throw SolverFailed{solver.name, *result.failure, one};
  }
  const int answer = result.results.front().answer;
  const bool is_referee = solver.name == puzzle_.variant_in(Role::quickest).name;
  if (const int expected = is_referee ? answer : puzzle_.answers(one).front(); answer != expected) {
    throw SolverFailed{
        solver.name,
        {.message = fmt::format("{}: expected {}, got {}", kWrongAnswer, expected, answer)},
        one};
  }
  return std::max(result.timing.cpu_seconds, 1 / kScoreOfOneSecond);
}

double TimeMiner::score_of(const Times& times) const {
  return against_ ? kScoreOfRatioOne * times.own / times.against : kScoreOfOneSecond * times.own;
}

void TimeMiner::time_all(std::span<Candidate> candidates, std::size_t slot,
                         FunctionRef<bool()> stop) const {
  for (Candidate& one : candidates) {
    if (stop()) return;
    one.times.own = cpu_seconds(solver_, one.instance, slot);
    if (against_) one.times.against = cpu_seconds(*against_, one.instance, slot);
    one.score = score_of(one.times);
  }
}

TimeMiner::Candidates TimeMiner::screen(std::uint64_t most, const Workers& workers,
                                        FunctionRef<bool()> stop) {
  const std::size_t threads = workers.threads();
  const std::size_t promoted =
      std::max<std::size_t>(2, units_in(population_size() - population_.size(), threads));
  std::vector<Candidates> by_thread(threads);
  for (std::uint64_t step = 0; step < std::min(most, threads * promoted * kScreenedForOne); ++step)
    by_thread[step % threads].push_back(next_candidate());
  workers.for_each(threads,
                   [&](std::size_t index) { time_all(by_thread[index], workers.current(), stop); });

  Candidates best;
  for (Candidates& screened : by_thread) {
    std::erase_if(screened, [](const Candidate& one) { return std::isinf(one.times.own); });
    steps_ += screened.size();
    for (const Candidate& one : screened) {
      if (one.unedited) unedited_scores_.push_back(one.score);
    }
    std::ranges::stable_sort(screened, std::greater{}, &Candidate::score);
    screened.resize(std::min(screened.size(), promoted));
    best = std::move(best) + screened;
  }
  return best;
}

// Each pass takes all the finalists on one core, so none gains from a core that is slower.
bool TimeMiner::time_again(Candidates& finalists, const Workers& workers,
                           FunctionRef<bool()> stop) const {
  std::vector<Candidates> passes(kFinalTimings, finalists);
  workers.for_each(passes.size(),
                   [&](std::size_t pass) { time_all(passes[pass], workers.current(), stop); });
  if (stop()) return false;
  for (std::size_t at = 0; at < finalists.size(); ++at) {
    Times least;
    for (const Candidates& pass : passes)
      least = {std::min(least.own, pass[at].times.own),
               std::min(least.against, pass[at].times.against)};
    finalists[at].score = score_of(least);
  }
  return true;
}

void TimeMiner::run_round(std::uint64_t most, const Workers& workers,
                          FunctionRef<bool()> stop) try {
  Candidates finalists;
  std::set<std::string> texts;
  for (const Candidate& one : population_ + screen(most, workers, stop)) {
    if (texts.insert(puzzle_.to_text(one.instance)).second) finalists.push_back(one);
  }
  // A round that is cut short counts only if there is nothing better to show.
  if (!time_again(finalists, workers, stop) && !population_.empty()) return;
  std::ranges::stable_sort(finalists, std::greater{}, &Candidate::score);
  finalists.resize(std::min(finalists.size(), population_size()));
  population_ = std::move(finalists);
} catch (const Interrupted&) {
  return;  // The caller sees the interrupt too, and writes the population.
}

std::optional<std::int64_t> TimeMiner::best_score() const {
  if (population_.empty() || population_.front().score == 0) return std::nullopt;
  return std::llround(population_.front().score);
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
