#pragma once

#include <string>
#include <vector>

#include "puzzlebench/bench/measure/variant_contender.hpp"

namespace puzzlebench {

/// The flags of `bench` that choose parallel configurations. An empty list is the default.
struct ScalingOptions {
  std::vector<std::string> splits{"instances", "search"};
  std::vector<int> threads{};
  std::vector<int> grains{};
  std::vector<std::string> partitioners{};
  int split_depth = 0;
  bool weak = false;
};

/// Each schedule with those settings that it heeds. One that no schedule heeds is an Error.
[[nodiscard]] std::vector<Arrangement> arrangements_of(const ScalingOptions& options);

/// A variant, serially and in those arrangements that it can take. For each schedule, the first
/// with the most threads is recorded.
[[nodiscard]] Solver variant_solver(const AnyPuzzle& puzzle, const VariantInfo& variant,
                                    const DatasetInfo& dataset, const Instances& instances,
                                    const std::vector<Arrangement>& arrangements);

}  // namespace puzzlebench
