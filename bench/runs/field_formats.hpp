#pragma once

#include <array>
#include <cmath>
#include <limits>

#include "puzzlebench/core/support/named.hpp"
#include "puzzlebench/generators/json/json.hpp"

// How a run file stores scalars, as formats for JsonArchive. The ranges keep a damaged file from
// causing an overflow or a division by zero in a report.

namespace puzzlebench::run_fields {

struct Whole {
  std::uint64_t least = 0;
  std::uint64_t greatest = std::numeric_limits<std::uint64_t>::max();

  std::uint64_t operator()(const JsonView& json) const { return json.whole(least, greatest); }
};

struct Number {
  double least = std::numeric_limits<double>::lowest();
  double greatest = std::numeric_limits<double>::max();

  double operator()(const JsonView& json) const { return json.number(least, greatest); }
};

/// A number that is written without its fraction.
struct Truncated : Number {
  static std::uint64_t write(double value) { return static_cast<std::uint64_t>(value); }
};

/// A bool that is stored as one of two words.
struct EitherWord {
  const char* if_true;
  const char* if_false;

  bool operator()(const JsonView& json) const { return json.text() == if_true; }
  [[nodiscard]] const char* write(bool value) const { return value ? if_true : if_false; }
};

inline constexpr double kNanosecondsPerSecond = 1e9;

/// Seconds that are stored as whole nanoseconds.
struct Nanoseconds {
  double operator()(const JsonView& json) const {
    return static_cast<double>(Whole{}(json)) / kNanosecondsPerSecond;
  }
  static std::int64_t write(double seconds) {
    return std::llround(seconds * kNanosecondsPerSecond);
  }
};

/// A number of ticks per second that is stored as Google Benchmark's name for the tick.
struct TimeUnit {
  static constexpr std::array<Named<double>, 4> kUnits{
      {{"ns", kNanosecondsPerSecond}, {"us", 1e6}, {"ms", 1e3}, {"s", 1}}};

  double operator()(const JsonView& json) const {
    for (const auto& [name, per_second] : kUnits) {
      if (name == json.text()) return per_second;
    }
    json.fail("expected one of " + names_of(kUnits) + ", found " + quote(json.text()));
  }
  static std::string_view write(double per_second) { return name_in(kUnits, per_second); }
};

inline constexpr auto kText = &JsonView::text;
inline constexpr auto kBoolean = &JsonView::truth;
inline constexpr Whole kCount;
inline constexpr Whole kPositive{1};
inline constexpr Whole kInstances{1, std::uint64_t{1} << 48};
inline constexpr Whole kThreads{1, 65536};
inline constexpr Whole kCpuIndex{0, kThreads.greatest};
inline constexpr Number kAnswer{std::numeric_limits<int>::min(), std::numeric_limits<int>::max()};
inline constexpr Number kFraction{0, 1};
inline constexpr Number kSeconds{0, 1e9};
inline constexpr Number kPositiveSeconds{1e-18, 1e9};

}  // namespace puzzlebench::run_fields
