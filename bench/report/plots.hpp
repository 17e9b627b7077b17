#pragma once

#include <optional>
#include <string>
#include <vector>

#include "puzzlebench/bench/report/canvas.hpp"
#include "puzzlebench/bench/report/wording.hpp"

// The kinds of plot, as SVG. They know nothing of runs. A plot with too little to show is empty.

namespace puzzlebench::reporting {

struct Axis {
  std::string title;
  Format format = nullptr;
  bool logarithmic = true;
  std::vector<double> ticks{};  ///< In rising order. Without them, round_ticks() chooses.
};

/// Round values that enclose these. On a linear axis they start at 0.
[[nodiscard]] std::vector<double> round_ticks(const Axis& axis, std::vector<double> values);

struct RowMark {
  Pen pen;
  Estimate estimate;
};

struct PlotRow {
  std::string label;
  std::string figure{};  ///< It is written at the right.
  std::vector<RowMark> marks{};
  std::optional<double> limit{};  ///< A tick shows what the bar could have reached.
  bool is_title = false;          ///< The row only names those below it.
};

/// The marks are bars on a linear axis, and dots on a logarithmic one.
[[nodiscard]] std::string row_plot(const Heading& heading, const Axis& axis,
                                   const std::vector<PlotRow>& rows);

struct Datum {
  double x;
  Estimate y;
  std::string step{};  ///< It is written beside the line that leads here.
};

struct Curve {
  std::string label;  ///< The curve is in the legend unless this is empty.
  Pen pen;
  std::vector<Datum> data{};
  Style style = Style::marked_line;
};

struct Graph {
  Heading heading;
  Axis x;
  Axis y;
  std::vector<Curve> curves{};
  std::string diagonal{};  ///< The line y = x is drawn if it has a name.
};

[[nodiscard]] std::string graph_plot(Graph graph);

/// A rectangle in a panel, which is 1 wide and 1 high, and starts at its bottom left.
struct Box {
  Point corner;
  Point size;
  Pen pen;
  std::string label{};
};

struct Tick {
  double at;
  std::string label;
};

struct Panel {
  std::string title;
  std::string note;  ///< It is written to the right of the title.
  double height = 0;
  Texts lanes{};              ///< Labels at the left, which divide the height evenly.
  std::vector<Tick> ticks{};  ///< Labels below, at positions from 0 to 1.
  std::vector<Box> boxes{};
};

/// Panels one under another, each with a scale of its own.
[[nodiscard]] std::string panel_plot(const Heading& heading, const std::vector<Panel>& panels);

/// A tick's label, without padding zeros: "10k" and not "10.0k".
[[nodiscard]] std::string tick_label(const Axis& axis, double value);

}  // namespace puzzlebench::reporting
