#pragma once

#include <vector>

#include "puzzlebench/bench/report/batches.hpp"
#include "puzzlebench/bench/report/report.hpp"

namespace puzzlebench::reporting {

/// Gives every row a cell for each head, and drops the columns that have nothing in them.
[[nodiscard]] Table without_empty_columns(Table table);

/// A data set on one thread: a row for each variant, or for each solver that was compared, unless
/// it was wrong. Every data set of a run has the same heads, and some columns may be empty.
[[nodiscard]] Table summary_table(const Study& study, const Section& section);

/// The same variants in brief: a row for each data set.
[[nodiscard]] Table throughput_table(const Study& study);

/// A row for each schedule, and a column for each number of threads. Every batch of a run has the
/// same heads, and some columns may be empty.
[[nodiscard]] Table speedup_table(const Study& study, const Batch& batch);

/// For each batch that is a program's, its figures at each number of cores.
[[nodiscard]] std::vector<Table> program_tables(const Study& study,
                                                const std::vector<Batch>& batches);

/// A row for each test, and a column for each solver.
[[nodiscard]] Table tests_table(const Study& study);

/// The ranks over all data sets.
[[nodiscard]] Table standings_table(const Study& study);

/// The other figures of a data set.
[[nodiscard]] std::vector<Table> detail_tables(const Section& section);

/// The same, with the data set in their titles.
[[nodiscard]] std::vector<Table> titled_detail_tables(const Section& section);

/// The machine, or with shards, which machine measured what.
[[nodiscard]] Table machine_table(const Run& run);
[[nodiscard]] Table datasets_table(const Run& run);

/// One failure of each solver that has any, with its instance or its standard error. It is no
/// failure to run out of time.
[[nodiscard]] std::vector<Exhibit> failures_in(const Run& run);

/// What the heads mean: of the summary, of its speedups alone, and of the details.
[[nodiscard]] std::string summary_legend(const Study& study);
[[nodiscard]] std::string speedup_legend(const Study& study);
[[nodiscard]] std::string detail_legend(const Study& study);

}  // namespace puzzlebench::reporting
