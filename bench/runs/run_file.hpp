#pragma once

#include <string>
#include <string_view>

#include "puzzlebench/bench/runs/run.hpp"

// A run as Google Benchmark's JSON. docs/runs.md lists what it adds.

namespace puzzlebench {

inline constexpr std::size_t kMaxRunBytes = std::size_t{16} << 20;

/// A run of more entries than this could not be read back.
inline constexpr std::size_t kMaxRunEntries = 20'000;

/// The mean, median and standard deviation follow a configuration's repetitions.
inline constexpr std::size_t kAggregates = 3;

[[nodiscard]] std::string to_json(const Run& run);

/// Throws Error for text that is damaged, or of a newer format.
[[nodiscard]] Run parse_run(std::string_view text, const std::string& name);
[[nodiscard]] Run read_run(const std::string& path);

}  // namespace puzzlebench
