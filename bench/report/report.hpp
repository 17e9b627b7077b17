#pragma once

#include <span>
#include <string>
#include <vector>

#include "puzzlebench/bench/measure/analysis.hpp"
#include "puzzlebench/bench/terminal/table.hpp"

namespace puzzlebench {

/// Text that must keep its lines, such as an instance.
struct Exhibit {
  std::string caption;
  std::string text;
};

struct Chart {
  std::string kind;  ///< For file names.
  std::string title;
  std::string svg;
};

struct ChartGroup {
  std::string heading;
  std::string remark;
  std::vector<Chart> charts;
};

/// All that is said about a run, as plain text for a format to lay out and escape.
struct Report {
  std::string title;
  std::vector<std::string> findings;
  std::vector<std::string> warnings;
  std::vector<Exhibit> disagreements;
  std::vector<ChartGroup> charts;
  std::vector<Table> results;
  std::vector<std::string> legend;
  Table machine;
  Table datasets;
  std::string command;
};

[[nodiscard]] Report make_report(const Run& run);

/// For a terminal: the results, and then the findings.
[[nodiscard]] std::string to_text(const Report& report);

// The parts of a report.

[[nodiscard]] std::vector<std::string> findings_of(const Run& run,
                                                   std::span<const Section> sections);
[[nodiscard]] std::vector<ChartGroup> charts_of(std::span<const Section> sections);
[[nodiscard]] Table throughput_table(const Section& section);
[[nodiscard]] Table scaling_table(const Section& section);
[[nodiscard]] Table ranking_table(const Section& section);

/// "1.93x (1.88 to 1.97)".
[[nodiscard]] std::string factor_text(const Estimate& factor);

/// A failure's first line.
[[nodiscard]] std::string failure_text(const Series& series);

}  // namespace puzzlebench
