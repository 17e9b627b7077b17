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

/// Colour and shape tell the solver, and texture tells the schedule.
struct Pen {
  enum class Texture {
    solid,   ///< With unbroken lines.
    hollow,  ///< With dashed lines.
    pale,    ///< With dotted lines.
    ringed,  ///< With dashes and dots.
  };

  std::optional<std::size_t> solver{};  ///< Grey without one.
  Texture texture = Texture::solid;
};

struct LegendEntry {
  enum class Sign { mark, marked_line, bar, tick };

  std::string label;
  Pen pen{};
  Sign sign = Sign::mark;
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

  enum class Anchor { start, middle, end };
  enum class Tone { plain, soft, strong };

  explicit Canvas(const Heading& heading);

  /// Where the heading ends.
  [[nodiscard]] double top() const { return top_; }

  /// Text that is wider than `room` is cut short.
  void text(Point at, std::string_view text, Anchor anchor = Anchor::start, Tone tone = Tone::soft,
            double room = kRight - kLeft);
  /// Small centred text, left out if it would cover an earlier note.
  void note(Point at, std::string_view text, const Pen& pen);

  void grid(Point from, Point to);
  void rule(Point from, Point to);
  void shade(Point corner, Point size);
  void line(const std::vector<Point>& points, const Pen& pen);
  void mark(Point at, const Pen& pen, double scale = 1);
  /// The label is written whole, or without its first word, or not at all, as it fits.
  void box(Point corner, Point size, const Pen& pen, std::string_view label = {});

  [[nodiscard]] std::string finish(double height) const;

 private:
  void path(const std::vector<Point>& points, std::string_view classes);
  void rectangle(Point corner, Point size, std::string_view classes);
  void small_text(Point at, std::string_view text, std::string_view classes);
  void sign(Point at, const LegendEntry& entry);

  std::string title_;
  std::string body_;
  std::vector<Point> notes_;
  double top_ = 0;
};

}  // namespace puzzlebench::reporting
