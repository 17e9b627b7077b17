#pragma once

#include <functional>
#include <string>

#include "puzzlebench/bench/report/report.hpp"

// The formats of a report. In each, users' text stays text.

namespace puzzlebench {

/// One page that needs no other file and no network.
[[nodiscard]] std::string to_html(const Report& report);

/// Stores a chart, and returns the path that leads to it from the Markdown file.
using ChartKeeper = std::function<std::string(const Chart& chart)>;

/// Without `keep`, charts are left out.
[[nodiscard]] std::string to_markdown(const Report& report, const ChartKeeper& keep = {});

/// A table under a heading of this level.
[[nodiscard]] std::string to_markdown(const Table& table, int level);

/// A row for each configuration, with unrounded figures.
[[nodiscard]] std::string to_csv(const Run& run);

}  // namespace puzzlebench
