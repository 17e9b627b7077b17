#pragma once

#include <optional>
#include <string>
#include <vector>

#include "puzzlebench/bench/diff/pairing.hpp"

// The two runs that `diff` compares: read from files, or measured in two builds.

namespace puzzlebench {

/// Which benchmarks to compare. Where a member is empty, run files give all that they have, and
/// builds are timed on the standard data sets, in every variant, on one thread.
struct BenchmarkChoice {
  const AnyPuzzle* puzzle = nullptr;
  std::vector<std::string> datasets{};
  std::vector<std::string> variants{};
  std::vector<int> threads{};
};

/// The paths are the files or shards of the old run, and then those of the new.
[[nodiscard]] Sides<Run> read_sides(const std::vector<std::string>& paths,
                                    const BenchmarkChoice& choice);

/// Without `seconds`, it takes a few for each benchmark.
[[nodiscard]] Sides<Run> pair_builds(const Sides<std::string>& builds, const Puzzles& puzzles,
                                     const BenchmarkChoice& choice, Metric metric,
                                     std::optional<double> seconds);

}  // namespace puzzlebench
