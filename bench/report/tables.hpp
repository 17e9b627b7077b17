#pragma once

#include <vector>

#include "puzzlebench/bench/report/report.hpp"
#include "puzzlebench/bench/report/study.hpp"

namespace puzzlebench::reporting {

/// Gives every row a cell for each head, and drops the columns that have nothing in them.
[[nodiscard]] Table without_empty_columns(Table table);

/// What matters most of a data set: a row for each variant, or for each solver that was compared.
/// Every data set of a run has the same heads, and some columns may be empty. `threads` is as for
/// lineups_of.
[[nodiscard]] Table summary_table(const Study& study, const Section& section, int threads);

/// The ranks over all data sets.
[[nodiscard]] Table standings_table(const Study& study);

/// The other figures of a data set.
[[nodiscard]] std::vector<Table> detail_tables(const Section& section);

/// The machine, or with shards, which machine measured what.
[[nodiscard]] Table machine_table(const Run& run);
[[nodiscard]] Table datasets_table(const Run& run);

/// The first wrong configuration of each solver, with its instance or its standard error.
[[nodiscard]] std::vector<Exhibit> failures_in(const Run& run);

/// What the heads of the summary mean, and those of the details.
[[nodiscard]] std::string summary_legend(const Study& study);
[[nodiscard]] std::string detail_legend(const Study& study);

}  // namespace puzzlebench::reporting
