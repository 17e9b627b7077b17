#pragma once

#include <vector>

#include "puzzlebench/bench/report/report.hpp"
#include "puzzlebench/bench/report/study.hpp"

// The charts of a run. One that would hold a single mark, or none, is not made.

namespace puzzlebench::reporting {

using Charts = std::vector<Chart>;

/// A chart's name: "bricks-sparse-speedup".
[[nodiscard]] inline std::string chart_name(const Section& section, const std::string& kind) {
  return slug(name_of(*section.dataset)) + '-' + slug(kind);
}

/// Over all data sets: serial beside parallel throughput, the variants, and a projection.
[[nodiscard]] Charts overview_charts(const Study& study, const Palette& palette);

/// Each variant's serial throughput, beside that under each schedule.
[[nodiscard]] Charts speedup_chart(const Study& study, const Section& section,
                                   const Palette& palette);

/// That, or a curve if the grain was varied; speedup against threads; and its projection.
[[nodiscard]] Charts scaling_charts(const Study& study, const Section& section,
                                    const Palette& palette);

/// For each schedule, the workers' timelines and the cost of each root.
[[nodiscard]] Charts task_charts(const Study& study, const Section& section,
                                 const Palette& palette);

[[nodiscard]] Charts standings_charts(const Study& study, const Palette& palette);

/// The times of the solvers, and a cactus plot of their instances.
[[nodiscard]] Charts ranking_charts(const Study& study, const Section& section,
                                    const Palette& palette);

/// The fastest solver against each of the next, instance by instance.
[[nodiscard]] Charts scatter_charts(const Section& section, const Palette& palette);

}  // namespace puzzlebench::reporting
