#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace puzzlebench {

struct Bin {
  std::string label;
  std::uint64_t count = 0;
};

/// Returns a bin for each answer, if there are at most `most` of them. Otherwise the least answer,
/// which is special in both puzzles, keeps its own bin, and the rest go in bins of equal width.
[[nodiscard]] std::vector<Bin> histogram(const std::map<int, std::uint64_t>& answers, int most);

}  // namespace puzzlebench
