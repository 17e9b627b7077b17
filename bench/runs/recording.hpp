#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

// Why a configuration scales as it does. All of it comes from passes apart from the timed ones.

namespace puzzlebench {

/// A stretch of one worker's time. A task that starts others is cut where it waits for them, so
/// the spans of a worker never overlap.
struct TaskSpan {
  std::string name;  ///< Its root, as "column 3" or "order 0 2 1 4 3"; or "case 7", or "part 2".
  int worker = 0;
  double start = 0;  ///< In seconds, from the start of the pass.
  double end = 0;
  std::uint64_t work = 0;
  std::uint64_t first_case = 1;  ///< The instance that it belongs to, from 1.
  std::uint64_t tasks = 1;       ///< More, where neighbours were joined to bound the size.

  bool operator==(const TaskSpan&) const = default;
};

/// All the tasks under one first-drop column or layer order.
struct RootCost {
  std::string name;
  std::uint64_t work = 0;
  std::uint64_t serial_work = 0;  ///< Of the same tasks, run in order on one thread.

  /// What it would have been spared, had it known all that the roots before it found.
  [[nodiscard]] std::uint64_t wasted() const { return work > serial_work ? work - serial_work : 0; }
  bool operator==(const RootCost&) const = default;
};

/// From a simulated scheduler, and never a measurement.
struct ProjectedSpeedup {
  int cores = 1;
  double speedup = 1;

  bool operator==(const ProjectedSpeedup&) const = default;
};

struct Recording {
  int workers = 1;
  std::uint64_t instances = 0;    ///< The spans are of this many, the first of the data set.
  std::vector<TaskSpan> spans{};  ///< By worker, and then by start. About a thousand at most.

  std::uint64_t roots_case = 0;   ///< The instance that `roots` is of.
  std::vector<RootCost> roots{};  ///< In the search's order. Empty if it was not split by roots.

  /// For 2, 4, ... 256 cores. Empty for a schedule or chunking that the simulation does not cover.
  std::vector<ProjectedSpeedup> projection{};
  std::uint64_t projected_from = 0;  ///< How many instances were replayed.

  [[nodiscard]] std::optional<double> projected_speedup(int cores) const {
    for (const ProjectedSpeedup& point : projection) {
      if (point.cores == cores) return point.speedup;
    }
    return std::nullopt;
  }
  bool operator==(const Recording&) const = default;
};

}  // namespace puzzlebench
