#pragma once

#include <span>
#include <string>

#include "puzzlebench/bench/report/report.hpp"

// The formats of a report. In each, users' text stays text.

namespace puzzlebench::reporting {

/// For a terminal. It shows what a page folds away only with `details`.
[[nodiscard]] std::string to_text(const Run& run, bool details);

/// One page that needs no other file and no network.
[[nodiscard]] std::string to_html(const Report& report);

/// `chart_folder` leads from the Markdown file to the charts' files. Without it, charts are left
/// out and nothing is folded away.
[[nodiscard]] std::string to_markdown(const Report& report, const std::string& chart_folder = {});

/// A table under a heading of this level.
[[nodiscard]] std::string to_markdown(const Table& table, int level);

/// A row for each configuration, with unrounded figures.
[[nodiscard]] std::string to_csv(std::span<const Run> runs);

/// A row for each instance that a solver was timed on alone. An Error if there is none.
[[nodiscard]] std::string to_instance_csv(std::span<const Run> runs);

/// For other tools: each measured configuration's mean time for an instance, as Google Benchmark
/// would write it.
[[nodiscard]] std::string to_benchmark_json(const Run& run);

}  // namespace puzzlebench::reporting

namespace puzzlebench {

using reporting::to_markdown;
using reporting::to_text;

}  // namespace puzzlebench
