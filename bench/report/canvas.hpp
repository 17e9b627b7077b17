#pragma once

#include <span>
#include <string>
#include <string_view>

namespace puzzlebench {

/// Text that stays text in HTML and SVG, in an element or in a quoted attribute.
[[nodiscard]] std::string escape_markup(std::string_view text);

struct Point {
  double x;
  double y;
};

/// A self-contained SVG picture, narrow enough for a phone. It follows the reader's light or dark
/// scheme, and each series has a shape as well as a colour.
class Canvas {
 public:
  static constexpr double kWidth = 400;
  static constexpr double kMargin = 12;
  static constexpr double kLineHeight = 17;

  enum class Anchor { start, middle, end };

  /// Starts with the title and a legend. They end at top().
  Canvas(const std::string& title, std::span<const std::string> series);

  [[nodiscard]] double top() const { return top_; }

  /// Cuts text short at `most` characters.
  void text(Point at, std::string_view text, Anchor anchor, std::size_t most = 60);
  void grid(Point from, Point to);
  void dashes(Point from, Point to);
  void line(Point from, Point to, std::size_t series);
  void mark(Point at, std::size_t series);
  void box(Point corner, Point size);

  [[nodiscard]] std::string finish(double height) const;

 private:
  void stroke(Point from, Point to, std::string_view style);

  std::string title_;
  std::string body_;
  double top_ = 0;
};

}  // namespace puzzlebench
