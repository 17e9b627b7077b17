#pragma once

#include <span>
#include <string>
#include <string_view>

#include "puzzlebench/bench/runs/run.hpp"

// A run as Google Benchmark's JSON. docs/runs.md lists what it adds.

namespace puzzlebench {

/// This is enough for kMaxRunEntries entries, however long their names.
inline constexpr std::size_t kMaxRunBytes = std::size_t{64} << 20;

/// A run of more entries than this could not be read back.
inline constexpr std::size_t kMaxRunEntries = 20'000;

/// Beside its entries, a file has room for this many timed instances, and features for each.
inline constexpr std::size_t kMaxRunCases = 100'000;
inline constexpr std::size_t kMaxFeatures = 8;

/// The mean, median and standard deviation follow a configuration's repetitions.
inline constexpr std::size_t kAggregates = 3;

[[nodiscard]] std::string to_json(const Run& run);

/// A configuration's mean over all its repetitions. An iteration is one instance.
struct MeanTime {
  const Series* series = nullptr;
  Timing timing;
  std::string label;
};

/// Google Benchmark's JSON with one entry for each mean, for tools that expect no more. It cannot
/// be read back as a run.
[[nodiscard]] std::string to_benchmark_json(const Machine& machine,
                                            std::span<const MeanTime> means);

/// Throws Error for text that is damaged, or of a newer format.
[[nodiscard]] Run parse_run(std::string_view text, const std::string& name);
[[nodiscard]] Run read_run(const std::string& path);

}  // namespace puzzlebench
