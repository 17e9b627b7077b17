#pragma once

#include "puzzlebench/bench/measure/analysis.hpp"

// All that is analysed differently in runs of formats 1 and 2, which docs/runs.md describes. For a
// run of today's format, each function gives the plain answer or does nothing.

namespace puzzlebench {

inline constexpr const char* kLostInStartup = "lost in start-up";
inline constexpr const char* kFromSlices = "estimated from slices";

/// Format 1 timed each configuration by itself. Its means are geometric, and its ratios have
/// Welch's interval.
[[nodiscard]] Estimate mean_in(const Run& run, const Blocks& times);
[[nodiscard]] Estimate ratio_in(const Run& run, const Blocks& numerator, const Blocks& denominator);

/// The old formats stored no whole serial pass with a parallel series, so they need `serial`: the
/// same solver's figures on one thread, if it has any.
[[nodiscard]] std::optional<Speedups> speedups_in(const Run& run, const Series& series,
                                                  const SeriesFigures* serial);

/// The old formats ranked a program by its times less those on a trivial input. Unless what remains
/// is clearly more than 0, the program is lost in its start-up.
void subtract_old_startup(RankedSolver& solver, const Run& run);

/// Whether that, and not the time limit, is why an instance has no time.
[[nodiscard]] bool is_lost_in_startup(const Case& instance, const Run& run);

/// A sentence that says what a program's time includes.
[[nodiscard]] std::string program_time_note(const Run& run);

/// The throughput by which a row is set against other runs, or 0 if it is lost in start-up.
/// Start-up is subtracted only if all the runs subtract it.
[[nodiscard]] Estimate throughput_among(std::span<const Run> runs, const DatasetFigures& figures,
                                        const SeriesFigures& row);

/// Restores the figures and the order that the old formats have always given.
void amend_for_old_formats(std::vector<DatasetFigures>& datasets, const Run& run);

[[nodiscard]] std::optional<std::string> old_format_warning(const Run& run);

}  // namespace puzzlebench
