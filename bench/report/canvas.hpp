#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace puzzlebench::reporting {

/// Text that stays text in HTML and SVG, in an element or in a quoted attribute.
[[nodiscard]] std::string escape_markup(std::string_view text);

/// About how wide a chart's text is, in the widest of the usual fonts.
[[nodiscard]] double text_width(std::string_view text);

struct Point {
  double x;
  double y;
};

/// A pen's colour and marker tell the solver.
struct Pen {
  /// With the first four, lines are unbroken, dashed, dotted and dash-dotted.
  enum class Texture { solid, hollow, pale, ringed, faint };

  std::optional<std::size_t> solver{};  ///< The pen is grey without one.
  Texture texture = Texture::solid;
};

/// How data is drawn, in a plot and in its legend.
enum class Style { marks, small_marks, line, marked_line, bar, tick };

struct LegendEntry {
  std::string label;
  Pen pen{};
  Style style = Style::marks;
};

/// Gives each solver the same pen in every chart.
struct Palette {
  std::vector<std::string> solvers;

  [[nodiscard]] Pen operator()(const std::string& solver, Pen::Texture texture = {}) const;
  [[nodiscard]] std::vector<LegendEntry> legend(const std::vector<std::string>& shown) const;
};

struct Heading {
  std::string title;
  std::string subtitle{};
  std::vector<LegendEntry> legend{};
};

/// A self-contained SVG picture, narrow enough for a phone. It brings its own background, which
/// follows the reader's light or dark scheme.
class Canvas {
 public:
  static constexpr double kWidth = 380;
  static constexpr double kLeft = 12;
  static constexpr double kRight = kWidth - 12;

  explicit Canvas(const Heading& heading);

  /// Where the heading ends.
  [[nodiscard]] double top() const { return top_; }

  /// `classes` may hold "middle" or "end" to align the text, and "soft" or "strong" for its weight.
  /// Text that is wider than `room` is cut short.
  void text(Point at, std::string_view text, std::string_view classes = "",
            double room = kRight - kLeft);

  /// Small text near a point. It is left out unless it can keep clear of all earlier lines and
  /// notes.
  void note(Point near, std::string_view text, const Pen& pen);

  void grid(Point from, Point to) { path({from, to}, "grid"); }
  void rule(Point from, Point to) { path({from, to}, "rule"); }
  void line(const std::vector<Point>& points, const Pen& pen);
  void mark(Point at, const Pen& pen, double scale = 1);

  /// The label is written whole, or without its first word, or not at all, as it fits.
  void box(Point corner, Point size, const Pen& pen, std::string_view label = {});

  [[nodiscard]] std::string finish(double height) const;

 private:
  void path(const std::vector<Point>& points, std::string_view classes);

  std::string title_;
  std::string body_;
  std::vector<Point> inked_;  // Points along each line and note.
  double top_ = 0;
};

}  // namespace puzzlebench::reporting
