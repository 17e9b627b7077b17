#include "puzzlebench/bench/judge/time_model.hpp"

#include <algorithm>

namespace puzzlebench {
namespace {

/// The sizes below are rough, and programs differ in what they find hard.
constexpr double kHangFactor = 10;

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
  return tally.runs == 0 ? 0 : tally.effort * (time / tally.time);
}

// A program's time may follow the number of cases, their effort, or the work of a search that stops
// early. Whichever has grown most is taken, so that a slow program gets the benefit of the doubt.
Seconds time_to_hang(const AnyPuzzle& puzzle, const TestFile& test, const Tally& tally) {
  if (tally.runs == 0) return kUnlimited;
  const Instances& known = tally.slowest.test.cases;
  const double growth =
      std::max({static_cast<double>(test.cases.size()) / static_cast<double>(known.size()),
                puzzle.effort(test.cases) / puzzle.effort(known),
                work_of_plain_search(puzzle, test.cases) / work_of_plain_search(puzzle, known)});
  return kHangFactor * growth * tally.slowest.ending().time;
}

}  // namespace puzzlebench
