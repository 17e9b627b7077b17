#include "puzzlebench/bench/judge/time_model.hpp"

#include <algorithm>

namespace puzzlebench {
namespace {

double work_of_plain_search(const AnyPuzzle& puzzle, const Instances& cases) {
  constexpr Seconds kLongest{2};
  double work = 1;
  for (const Result& result : puzzle.solve(puzzle.variant_in(Role::baseline), cases, Workers(),
                                           {.deadline = from_now(kLongest)}))
    work += static_cast<double>(result.work);
  return work;
}

}  // namespace

double effort_within(Seconds time, const Tally& tally) {
  if (tally.runs == 0) return 0;
  return std::max(tally.effort * (time / tally.time),
                  tally.greatest_effort * (time / tally.heaviest.ending().time));
}

// A program's time may follow the number of cases, their effort, or the work of a search that stops
// early. From each known run, whichever has grown most is taken, which favours a slow program. The
// run that is nearest to this test then gives the least estimate.
Seconds expected_time(const AnyPuzzle& puzzle, const TestFile& test, const Tally& tally) {
  if (tally.runs == 0) return kUnlimited;
  const auto growth_in_cases = [&](const TestRun& known) {
    return static_cast<double>(test.cases.size()) / static_cast<double>(known.test.cases.size());
  };
  const double work = work_of_plain_search(puzzle, test.cases);
  Seconds estimate = kUnlimited;
  for (const TestRun* known : {&tally.slowest, &tally.heaviest, &tally.latest}) {
    const Instances& cases = known->test.cases;
    const double growth =
        std::max({growth_in_cases(*known), puzzle.effort(test.cases) / puzzle.effort(cases),
                  work / work_of_plain_search(puzzle, cases)});
    estimate = std::min(estimate, growth * known->ending().time);
  }
  return std::max(estimate, growth_in_cases(tally.slowest) * tally.slowest.ending().time);
}

}  // namespace puzzlebench
