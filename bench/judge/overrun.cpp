#include "puzzlebench/bench/judge/overrun.hpp"

#include <algorithm>

namespace puzzlebench {
namespace {

double work_of_plain_search(const AnyPuzzle& puzzle, const Instances& cases) {
  constexpr Seconds kLongest{2};  // A user is waiting, and the work so far is estimate enough.
  double work = 1;
  for (const Result& result : puzzle.solve(puzzle.variant_in(Role::baseline), cases, Workers(),
                                           {.deadline = from_now(kLongest)}))
    work += static_cast<double>(result.work);
  return work;
}

}  // namespace

double effort_within(const AnyPuzzle& puzzle, const PassedRuns& passed, Seconds time) {
  if (passed.count == 0) return 0;
  return std::max(passed.effort * (time / passed.time),
                  puzzle.effort(passed.heaviest.test.cases) * (time / passed.heaviest.time()));
}

// A program's time may follow the number of cases, their effort, or the work of a search that stops
// early. From each known run, whichever has grown most is taken, which favours a slow program. The
// run that is nearest to this test then gives the least estimate.
Seconds expected_time(const AnyPuzzle& puzzle, const PassedRuns& passed, const TestFile& test) {
  if (passed.count == 0) return kUnlimited;
  const auto growth_in_cases = [&](const TestRun& known) {
    return static_cast<double>(test.cases.size()) / static_cast<double>(known.test.cases.size());
  };
  const double work = work_of_plain_search(puzzle, test.cases);
  Seconds estimate = kUnlimited;
  for (const TestRun* known : {&passed.slowest, &passed.heaviest, &passed.latest}) {
    const Instances& cases = known->test.cases;
    const double growth =
        std::max({growth_in_cases(*known), puzzle.effort(test.cases) / puzzle.effort(cases),
                  work / work_of_plain_search(puzzle, cases)});
    estimate = std::min(estimate, growth * known->time());
  }
  return std::max(estimate, growth_in_cases(passed.slowest) * passed.slowest.time());
}

Seconds hang_threshold(Seconds expected, Seconds limit) {
  // The factors are large because programs differ in what they find hard.
  constexpr int kUsualFactor = 10;
  constexpr int kLeastFactor = 5;
  constexpr Seconds kUsersPatience{30};
  const Seconds longest_wait = std::max(kUsersPatience, limit);
  return kLeastFactor * expected > longest_wait ? kUnlimited
                                                : std::min(kUsualFactor * expected, longest_wait);
}

Seconds extended_limit(Seconds limit) {
  constexpr int kFactor = 3;
  constexpr Seconds kLongest{15};  // The judges give no language more.
  return std::max(limit, std::min(kFactor * limit, kLongest));
}

std::optional<Seconds> OverrunRule::second_chance(const TestRun& first) const {
  if (!first.timed_out()) return std::nullopt;
  if (!excusable) {
    const bool may_have_been_slowed = !ran_alone || was_waiting(first.ending());
    return may_have_been_slowed ? std::optional(limit) : std::nullopt;
  }
  // A file of several cases is quicker to settle by trying them in smaller files.
  const bool is_settled_later = first.test.cases.size() > 1 && to_hang > limit;
  if (is_settled_later || to_hang == kUnlimited) return std::nullopt;
  return std::max(to_hang, extended_limit(limit));
}

std::optional<Overrun> OverrunRule::classify(const TestRun& last) const {
  if (last.timed_out() && last.time() >= to_hang) return Overrun::hang;
  if (last.timed_out() && excusable) return Overrun::worst_case;
  if (last.overran()) return Overrun::failure;
  if (excusable && last.time() > limit) return Overrun::worst_case;
  return std::nullopt;
}

}  // namespace puzzlebench
