#include "puzzlebench/bench/measure/solver.hpp"

#include <algorithm>

#include "puzzlebench/bench/terminal/figures.hpp"
#include "puzzlebench/bench/terminal/interrupt.hpp"

namespace puzzlebench {

std::uint64_t PassResult::work() const {
  std::uint64_t total = 0;
  for (const Result& result : results) total += result.work;
  return total;
}

Seconds Solver::limit_for(double instances) const {
  // Both margins are wide, so that neither noise nor a poor estimate costs a solver its row.
  constexpr double kTimesTheLimit = 4;
  constexpr double kTimesTheEstimate = 8;
  return kTimesTheLimit * limit + Seconds(kTimesTheEstimate * instances * pilot.instance_seconds);
}

Failure out_of_time(Seconds limit, std::uint64_t solved) {
  return {true, "out of time: " + grouped(solved) + " solved in " + duration(limit.count()),
          limit.count(), solved, "time limit"};
}

PassResult checked(PassResult result, const Selection& selection, const Series& series,
                   Seconds limit, Workload& workload) {
  if (interrupted()) throw Interrupted{};
  if (result.failure) return result;
  const std::size_t solved = std::ranges::count(result.results, true, &Result::finished);
  result.failure = solved < result.results.size()
                       ? out_of_time(limit, solved)
                       : workload.check(selection, result.results, series);
  return result;
}

PassResult join_copies(std::span<const PassResult> copies) {
  PassResult all;
  double copies_per_second = 0;
  for (const PassResult& copy : copies) {
    if (copy.failure) return copy;
    std::ranges::copy(copy.results, std::back_inserter(all.results));
    copies_per_second += 1 / copy.timing.seconds;
  }
  all.timing.seconds = to_double(copies.size()) / copies_per_second;
  return all;
}

}  // namespace puzzlebench
