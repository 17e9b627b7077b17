#include "puzzlebench/bench/measure/contender.hpp"

#include <algorithm>

#include "puzzlebench/bench/terminal/figures.hpp"
#include "puzzlebench/bench/terminal/interrupt.hpp"

namespace puzzlebench {

std::uint64_t PassResult::work() const {
  std::uint64_t total = 0;
  for (const Result& result : results) total += result.work;
  return total;
}

Failure out_of_time(Seconds limit, std::uint64_t solved) {
  return {true, "out of time: " + grouped(solved) + " solved in " + duration(limit.count()),
          limit.count(), solved, "time limit"};
}

PassResult checked_result(const Pass& pass, const Selection& selection, const Series& series,
                          Seconds limit, Workload& workload) {
  if (interrupted()) throw Interrupted{};
  PassResult result = pass.result();
  if (result.failure) return result;
  const std::size_t solved = std::ranges::count(result.results, true, &Result::finished);
  result.failure = solved < result.results.size()
                       ? out_of_time(limit, solved)
                       : workload.check(selection, result.results, series);
  return result;
}

}  // namespace puzzlebench
