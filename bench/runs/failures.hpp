#pragma once

#include <span>
#include <vector>

#include "puzzlebench/bench/runs/run.hpp"

// What one configuration's failure means for the others.

namespace puzzlebench {

/// A solver that is wrong serially on one data set fails on every data set of that puzzle.
void disqualify_wrong_solvers(std::span<Series* const> all);
void disqualify_wrong_solvers(Run& run);

/// Whether the series fails only because its solver was wrong on another data set.
[[nodiscard]] bool is_disqualified(const Series& series, const Run& run);

/// Removes the series that have nothing to show: those not yet measured, and the parallel ones of a
/// solver that failed serially. `may_drop_out` has a flag for each series. A flagged series that
/// ran out of time is removed too, and is named in its data set's `left_out`.
void drop_empty_series(Run& run, const std::vector<bool>& may_drop_out);

[[nodiscard]] bool was_left_out(const DatasetInfo& dataset, const Key& key);

}  // namespace puzzlebench
