#pragma once

#include <optional>
#include <string>
#include <vector>

#include "puzzlebench/bench/measure/statistics.hpp"
#include "puzzlebench/bench/runs/run.hpp"

namespace puzzlebench {

enum class Metric { time, work };

struct Criteria {
  double threshold = 0;  ///< The growth that is tolerated: 0.05 is 5%.
  Metric metric = Metric::time;
  bool together = false;  ///< The runs took turns, block by block, on the same instances.
};

/// What became of a benchmark that two runs have.
struct Change {
  enum class Kind { wrong, failed, slower, faster, same, unclear, too_few, other_data, unmeasured };

  const Series* before = nullptr;
  const Series* after = nullptr;
  Kind kind = Kind::unmeasured;
  std::optional<double> seconds_before{};  ///< For an instance.
  std::optional<double> seconds_after{};
  std::optional<Estimate> time_ratio{};  ///< After over before.
  std::optional<double> work_ratio{};    ///< It is exact, for serial runs on the same instances.
  std::uint64_t work_instances = 0;      ///< The number of those instances.
};

struct Difference {
  Criteria criteria;
  std::vector<Change> changes{};
  std::optional<Estimate> mean_ratio{};  ///< The geometric mean of the metric's ratios.
  std::vector<std::string> only_before{};
  std::vector<std::string> only_after{};
  std::vector<const Series*> failures{};  ///< In the new run, apart from running out of time.
  std::vector<std::string> uncompared{};  ///< Measured in the old run, but not compared.
  std::vector<std::string> warnings{};

  [[nodiscard]] std::size_t count(Change::Kind kind) const;
  [[nodiscard]] bool compared_anything() const;

  /// A sentence for each of the failures.
  [[nodiscard]] std::vector<std::string> failure_messages() const;
};

/// A time is `slower` if it grew by more than the threshold at the 5% level, after Holm's
/// correction for the number of benchmarks. Work needs no test. The result points into the runs.
[[nodiscard]] Difference compare_runs(const Run& before, const Run& after,
                                      const Criteria& criteria);

}  // namespace puzzlebench
