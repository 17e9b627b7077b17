#pragma once

#include <string>
#include <vector>

#include "puzzlebench/bench/inspect/histogram.hpp"
#include "puzzlebench/bench/measure/statistics.hpp"

// Three kinds of plot, as SVG.

namespace puzzlebench {

struct DotRow {
  std::string label;
  std::vector<double> values;  ///< One for each series. 0 is left out.
};

/// Rows of marks on a logarithmic axis. The first value of each row is also written out.
[[nodiscard]] std::string dot_plot(const std::string& title, const std::string& axis,
                                   const std::vector<std::string>& series,
                                   const std::vector<DotRow>& rows, std::string (*format)(double));

struct Line {
  std::string label;
  std::vector<std::pair<int, Estimate>> points;
};

/// Speedups with their intervals against threads, beside the ideal line.
[[nodiscard]] std::string speedup_plot(const std::string& title, const std::vector<Line>& lines);

[[nodiscard]] std::string bar_plot(const std::string& title, const std::string& axis,
                                   const std::vector<Bin>& bins);

}  // namespace puzzlebench
