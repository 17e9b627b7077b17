#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

// The trace and the projection of a parallel configuration. Both come from untimed passes.

namespace puzzlebench {

/// An interval in which one worker ran one task. A task that starts others ends its span where it
/// waits for them, so the spans of a worker never overlap.
struct TaskSpan {
  std::string name;  ///< Examples are "column 3", "order 0 2 1 4 3", "case 7" and "part 2".
  int worker = 0;
  double start = 0;  ///< Times are in seconds from the start of the pass.
  double end = 0;
  std::uint64_t work = 0;
  std::uint64_t first_case = 1;  ///< The instance that it belongs to, from 1.
  std::uint64_t tasks = 1;       ///< Short neighbours may have been joined into one span.

  bool operator==(const TaskSpan&) const = default;
};

/// The work of all tasks under one root: a first-level branch, such as a first-drop column.
struct RootCost {
  std::string name;
  std::uint64_t work = 0;
  std::uint64_t serial_work = 0;  ///< What the same tasks do when one thread runs them in order.

  /// The search overhead, which the bounds from earlier roots would have pruned.
  [[nodiscard]] std::uint64_t wasted() const { return work > serial_work ? work - serial_work : 0; }
  bool operator==(const RootCost&) const = default;
};

/// A speedup that comes from a simulated scheduler, and not from a measurement.
struct ProjectedSpeedup {
  int cores = 1;
  double speedup = 1;

  bool operator==(const ProjectedSpeedup&) const = default;
};

struct Recording {
  int workers = 1;
  std::uint64_t instances = 0;    ///< The spans cover this many, from the data set's start.
  std::vector<TaskSpan> spans{};  ///< They are sorted by worker, and then by start.

  std::uint64_t roots_case = 0;   ///< The instance that `roots` describes, from 1.
  std::vector<RootCost> roots{};  ///< They are in the search's order, if it was split by roots.

  /// There is a point for 2, 4, ... 256 cores, unless the simulation does not cover the chunking.
  std::vector<ProjectedSpeedup> projection{};
  std::uint64_t projected_from = 0;  ///< How many instances the projection rests on.

  [[nodiscard]] std::optional<double> projected_speedup(int cores) const {
    for (const ProjectedSpeedup& point : projection) {
      if (point.cores == cores) return point.speedup;
    }
    return std::nullopt;
  }
  bool operator==(const Recording&) const = default;
};

}  // namespace puzzlebench
