#pragma once

#include <optional>
#include <string>
#include <vector>

#include "puzzlebench/bench/inspect/histogram.hpp"
#include "puzzlebench/bench/measure/statistics.hpp"
#include "puzzlebench/bench/report/canvas.hpp"
#include "puzzlebench/bench/report/scale.hpp"

// The kinds of plot, as SVG. They know nothing of runs.

namespace puzzlebench::reporting {

struct RowValue {
  Pen pen;
  Estimate estimate;
};

struct PlotRow {
  std::string label;
  std::string note{};  ///< Under the label.
  std::vector<RowValue> values{};
  std::string figure{};  ///< After the dots.
};

struct Bar {
  std::string label;
  Pen pen;
  Estimate length;
  std::string figure;
  std::optional<double> tick{};  ///< What it could have reached.
};

struct BarGroup {
  std::string title;
  std::string note;  ///< To the right of the title.
  std::vector<Bar> bars{};
};

/// Each bar has its label on the left, its interval, and its figure on the right.
[[nodiscard]] std::string bar_plot(const Heading& heading, const Axis& axis,
                                   const std::vector<BarGroup>& groups);

/// The values of each row as marks on one line.
[[nodiscard]] std::string dot_plot(const Heading& heading, const Axis& axis,
                                   const std::vector<PlotRow>& rows);

struct Spot {
  double x;
  Estimate y;
  std::string step{};  ///< Written on the line that leads here.
};

struct Curve {
  enum class Style { marked_line, line, marks, cloud };

  Pen pen;
  std::vector<Spot> spots{};
  Style style = Style::marked_line;
};

struct Graph {
  Heading heading;
  Axis x;
  Axis y;
  std::vector<Curve> curves{};
  std::string diagonal{};                      ///< The name of the line y = x, to have it drawn.
  std::optional<double> hyperthreads_after{};  ///< A line is drawn here, and so labelled.
  std::optional<double> projected_from{};  ///< All to the right of this is shaded and so labelled.
};

[[nodiscard]] std::string graph_plot(const Graph& graph);

/// A rectangle in a panel, which is 1 wide and 1 high, and starts at its bottom left.
struct Block {
  Point corner;
  Point size;
  Pen pen;
  std::string label{};
};

struct Panel {
  std::string title;
  std::string note;  ///< To the right of the title.
  double height = 0;
  std::vector<Block> blocks{};
  std::vector<Tick> ticks{};  ///< Under it, from 0 to 1.
};

/// Panels one under another, each with a scale of its own.
[[nodiscard]] std::string panel_plot(const Heading& heading, const std::vector<Panel>& panels);

}  // namespace puzzlebench::reporting
