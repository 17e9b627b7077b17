#pragma once

#include <span>
#include <string>
#include <vector>

#include "puzzlebench/bench/runs/run.hpp"
#include "puzzlebench/bench/terminal/table.hpp"

// The one model of a report. It holds plain text, which text, HTML and Markdown lay out and escape.

namespace puzzlebench::reporting {

struct Chart {
  std::string name;  ///< The name of its file, which is the same in every report on that data set.
  std::string svg;
  std::string caption;
};

/// Text that must keep its lines, such as an instance or a command.
struct Listing {
  std::string caption;
  std::string text;
};

struct Chapter {
  std::string heading;
  std::vector<Chart> charts{};
  std::vector<Table> tables{};
  std::vector<Listing> listings{};
  std::vector<std::string> notes{};
  std::vector<Chapter> folds{};  ///< Details: a page folds them away, and text needs --details.
};

struct Report {
  std::string title;
  std::vector<std::string> findings{};  ///< At least one. The most important is first.
  std::vector<Chart> lead{};            ///< The chart beside the findings, if there is any chart.
  std::vector<std::string> warnings{};
  std::vector<Chapter> chapters{};
};

/// A row of a single cell, in a table of several columns, is a heading for the rows below it.
[[nodiscard]] inline bool is_subheading(const std::vector<std::string>& row, const Table& table) {
  return row.size() == 1 && table.heads.size() > 1;
}

/// Several runs stand side by side, in the order given. `variants` take the first colours, so that
/// they have the same in every report.
[[nodiscard]] Report make_report(std::span<const Run> runs,
                                 const std::vector<std::string>& variants = {});

/// Every chart of the report. No two have the same name.
[[nodiscard]] std::vector<Chart> charts_in(const Report& report);

}  // namespace puzzlebench::reporting
