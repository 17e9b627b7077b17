#pragma once

#include <optional>
#include <string>
#include <vector>

#include "puzzlebench/bench/measure/statistics.hpp"
#include "puzzlebench/bench/runs/run.hpp"

namespace puzzlebench {

/// What became of a benchmark that two runs have.
struct Change {
  enum class Kind { same, slower, faster, unclear, too_few, other_data, unmeasured };

  const Series* before = nullptr;
  const Series* after = nullptr;
  Kind kind = Kind::same;
  std::optional<Estimate> time_ratio{};  ///< After over before.
};

struct Difference {
  std::vector<Change> changes;
  std::vector<std::string> only_before;
  std::vector<std::string> only_after;
  std::vector<std::string> warnings;

  [[nodiscard]] std::size_t count(Change::Kind kind) const;
};

/// A change is `slower` if Welch's test finds that the time grew by more than `threshold`, 0.05 for
/// 5%, at the 5% level after Holm's correction. One that is as large but not
/// significant is `unclear`. The result points into the runs.
[[nodiscard]] Difference compare_runs(const Run& before, const Run& after, double threshold);

}  // namespace puzzlebench
