#include "puzzlebench/bench/inspect/histogram.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace puzzlebench {

std::vector<Bin> histogram(const std::map<int, std::uint64_t>& answers, int most) {
  std::vector<Bin> bins;
  const bool each = std::ssize(answers) <= most;
  auto next = answers.begin();
  for (; next != answers.end() && (each || bins.empty()); ++next) {
    bins.push_back({std::to_string(next->first), next->second});
  }
  if (each) return bins;
  const int greatest = answers.rbegin()->first;
  const int width = (greatest - next->first) / (most - 1) + 1;
  for (int from = next->first; from <= greatest; from += width) {
    const int to = std::min(from + width - 1, greatest);
    bins.push_back({from == to ? std::to_string(from) : fmt::format("{}..{}", from, to)});
    for (; next != answers.end() && next->first <= to; ++next) bins.back().count += next->second;
  }
  return bins;
}

}  // namespace puzzlebench
