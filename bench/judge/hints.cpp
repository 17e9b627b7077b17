#include "puzzlebench/bench/judge/hints.hpp"

#include <algorithm>
#include <atomic>
#include <limits>
#include <set>
#include <utility>

#include "puzzlebench/bench/judge/test_files.hpp"
#include "puzzlebench/bench/terminal/interrupt.hpp"

namespace puzzlebench {
namespace {

constexpr std::size_t kMostStrong = 3;
constexpr std::size_t kMostWeak = 5;

struct Suspect {
  MistakeInfo mistake;
  std::size_t misses = 0;  ///< Runs on which it prints something else.
};

/// A best answer that was never replaced is whatever large number the program starts from. The
/// mistakes start from the largest int.
std::vector<int> with_unset_answers(const AnyPuzzle& puzzle, const TestRun& run) {
  std::vector<int> answers = run.result.answers;
  for (std::size_t at = 0; at < answers.size(); ++at) {
    if (answers[at] != run.test.answers[at] &&
        std::cmp_greater_equal(answers[at], numbers_in(puzzle, run.test.cases[at]))) {
      answers[at] = std::numeric_limits<int>::max();
    }
  }
  return answers;
}

/// Returns false if time ran out first.
bool compare(const AnyPuzzle& puzzle, const TestRun& run, Clock::time_point until,
             const Workers& workers, std::vector<Suspect>& suspects) {
  const std::vector<int> unset = with_unset_answers(puzzle, run);
  std::atomic<bool> finished = true;
  workers.for_each(suspects.size(), [&](std::size_t at) {
    const auto prints = [&](std::span<const int> answers) {
      return puzzle.prints(suspects[at].mistake, run.test.cases, answers);
    };
    if (Clock::now() > until || interrupted()) {
      finished = false;
    } else if (!prints(run.result.answers) && (unset == run.result.answers || !prints(unset))) {
      ++suspects[at].misses;
    }
  });
  return finished;
}

}  // namespace

Hints find_hints(const AnyPuzzle& puzzle, const TestRun& counterexample,
                 std::vector<TestRun> history, const Workers& workers) {
  std::vector<Suspect> suspects;
  for (const MistakeInfo& mistake : puzzle.mistakes()) suspects.push_back({mistake});
  if (!compare(puzzle, counterexample, from_now(Seconds(10)), workers, suspects))
    return {.cut_short = true};
  std::erase_if(suspects, [](const Suspect& suspect) { return suspect.misses > 0; });

  // A failure on a case that the judge may never ask often has a cause of its own.
  std::erase_if(history,
                [&](const TestRun& run) { return !puzzle.doubt(run.test.cases[0]).empty(); });
  std::ranges::stable_sort(history, {},
                           [&](const TestRun& run) { return puzzle.effort(run.test.cases); });
  history.insert(history.begin(), counterexample);
  Hints hints;
  std::set<std::string> inputs;
  std::set<std::string> instances;
  const Clock::time_point until = from_now(Seconds(3));
  for (const TestRun& run : history) {
    if (suspects.empty()) break;
    if (!inputs.insert(puzzle.to_text(run.test.cases)).second) continue;
    hints.cut_short = !compare(puzzle, run, until, workers, suspects);
    if (hints.cut_short) break;
    for (std::size_t at = 0; at < run.test.cases.size(); ++at)
      instances.insert(puzzle.to_text(run.test.cases[at]));
  }
  hints.compared = instances.size();

  std::ranges::stable_sort(suspects, {}, &Suspect::misses);
  const std::size_t matching = std::ranges::count(suspects, 0, &Suspect::misses);
  const bool strong = matching > 0 && matching <= kMostStrong;
  suspects.resize(strong ? matching : std::min(suspects.size(), kMostWeak));
  for (const Suspect& suspect : suspects)
    (strong ? hints.strong : hints.weak).push_back(suspect.mistake);
  return hints;
}

}  // namespace puzzlebench
