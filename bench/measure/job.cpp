#include "puzzlebench/bench/measure/job.hpp"

#include <algorithm>

#include "puzzlebench/bench/measure/statistics.hpp"
#include "puzzlebench/bench/terminal/figures.hpp"

namespace puzzlebench {

Failure out_of_time(Seconds limit, std::uint64_t solved) {
  return {true, "out of time: " + grouped(solved) + " solved in " + duration(limit.count()),
          limit.count(), solved};
}

std::optional<InstanceTimes> summarise(std::vector<double> seconds) {
  if (seconds.empty()) return std::nullopt;
  const auto worst_case =
      static_cast<std::uint64_t>(std::ranges::max_element(seconds) - seconds.begin() + 1);
  std::ranges::sort(seconds);
  return {{quantile(seconds, 0.5), quantile(seconds, 0.99), seconds.back(), worst_case,
           seconds.size()}};
}

}  // namespace puzzlebench
