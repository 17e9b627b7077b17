#pragma once

#include "puzzlebench/bench/report/report.hpp"
#include "puzzlebench/bench/report/run_view.hpp"

// The pieces that report.cpp assembles. A piece with nothing to show is returned empty, and
// make_report drops every empty chart, table, column and chapter.

namespace puzzlebench::reporting {

// findings.cpp
[[nodiscard]] Texts speedup_findings(const RunView& view);
[[nodiscard]] Texts serial_findings(const RunView& view);
[[nodiscard]] Texts failure_findings(const Run& run);
[[nodiscard]] Chapter failures_chapter(const Run& run);

// serial_tables.cpp
[[nodiscard]] Table ranking_table(const Run& run, std::span<const DatasetFigures> datasets);
[[nodiscard]] Table throughput_table(const RunView& view);
[[nodiscard]] Table tests_table(const RunView& view);
[[nodiscard]] Table serial_details(const DatasetFigures& figures);

// speedup_tables.cpp
[[nodiscard]] Table speedup_table(const RunView& view, const Batches& batches);
[[nodiscard]] Table program_table(const RunView& view, const Batch& batch);
[[nodiscard]] std::vector<Table> speedup_details(const DatasetFigures& figures);

// serial_charts.cpp
[[nodiscard]] Chart variants_chart(const RunView& view);
[[nodiscard]] Chart ranking_chart(const RunView& view);
[[nodiscard]] Chart times_chart(const RunView& view, const DatasetFigures& figures);
[[nodiscard]] Chart cactus_chart(const RunView& view, const DatasetFigures& figures);
[[nodiscard]] std::vector<Chart> scatter_charts(const RunView& view, const DatasetFigures& figures);

// speedup_charts.cpp, whose last two take the batches of one data set
[[nodiscard]] std::vector<Chart> schedules_charts(const RunView& view);
[[nodiscard]] Chart projection_bars(const RunView& view);
[[nodiscard]] std::vector<Chart> scaling_charts(const RunView& view, const Batches& batches);
[[nodiscard]] Chart projection_curves(const RunView& view, const Batches& batches);

// task_charts.cpp
[[nodiscard]] std::vector<Chart> task_charts(const RunView& view, const DatasetFigures& figures);

// instances.cpp
[[nodiscard]] Texts instance_findings(const InstanceMatrix& matrix);
[[nodiscard]] Chapter instances_chapter(const RunView& view);

// sweeps.cpp
[[nodiscard]] Texts sweep_findings(const Run& run, const Sweep& sweep);
[[nodiscard]] Chapter sweep_chapter(const RunView& view, const Sweep& sweep);

// about.cpp
[[nodiscard]] Table shards_table(const Run& run);
[[nodiscard]] Chapter about_chapter(const RunView& view);

// history.cpp
[[nodiscard]] Report side_by_side(std::span<const Run> runs, const Palette& palette);

}  // namespace puzzlebench::reporting
