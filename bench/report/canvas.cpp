#include "puzzlebench/bench/report/canvas.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "puzzlebench/bench/report/collections.hpp"
#include "puzzlebench/core/text/unicode.hpp"

namespace puzzlebench::reporting {
namespace {

// The first colours follow Okabe and Ito's palette for colour-blind readers. Classes and
// currentColor, unlike CSS variables, also work in programs that edit or convert SVG.
constexpr std::size_t kColours = 8;
constexpr double kNoteScale = 10.0 / 12;  // A note's font size over that of other text.
constexpr std::string_view kChartStyle =
    ".pb{font:12px system-ui,sans-serif;color:#1c2128}.pb text{fill:currentColor}"
    ".pb .paper{fill:#fff}.pb .soft{color:#59636e}.pb .strong{font-weight:600}"
    ".pb .note{font-size:10px}.pb .note,.pb .middle{text-anchor:middle}.pb .end{text-anchor:end}"
    ".pb .grid{stroke:#e1e5ea}.pb .rule,.pb .line{fill:none;stroke:currentColor}"
    ".pb .line{stroke-width:1.7;stroke-linejoin:round}"
    ".pb .line.t1{stroke-dasharray:5 3}.pb .line.t2{stroke-dasharray:1.5 2.5}"
    ".pb .line.t3{stroke-dasharray:9 3 2 3}"
    ".pb .area.t3{fill-opacity:.45;stroke:currentColor;stroke-width:2.2}"
    ".pb .area{fill:currentColor}.pb .area.t2{fill-opacity:.45}.pb .area.t4{fill-opacity:.13}"
    ".pb .area.t1{fill-opacity:.12;stroke:currentColor;stroke-width:1.2}"
    ".pb .c0{color:#b86e00}.pb .c1{color:#b3568c}.pb .c2{color:#00875f}.pb .c3{color:#0072b2}"
    ".pb .c4{color:#cc4a14}.pb .c5{color:#7554c9}.pb .c6{color:#6f7a00}.pb .c7{color:#008799}"
    "@media(prefers-color-scheme:dark){.pb{color:#e6eaef}.pb .paper{fill:#161b22}"
    ".pb .soft{color:#a6afba}.pb .grid{stroke:#30363d}"
    ".pb .c0{color:#f0a92e}.pb .c1{color:#e08fbd}.pb .c2{color:#3cc79a}.pb .c3{color:#56b4e9}"
    ".pb .c4{color:#ff8657}.pb .c5{color:#b29bf5}.pb .c6{color:#d4d84f}.pb .c7{color:#5ad7e0}}";

// Seven shapes and eight colours make 56 pairs before one repeats.
constexpr std::array<std::string_view, 7> kShapes{
    "M-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0",                          // disc
    "M-3.6-3.6h7.2v7.2h-7.2z",                                    // square
    "M0-5 5 3.8h-10z",                                            // triangle
    "M0-5.2 5.2 0 0 5.2-5.2 0z",                                  // diamond
    "M0 5 5-3.8h-10z",                                            // triangle on its tip
    "M-1.5-5h3v3.5h3.5v3h-3.5v3.5h-3v-3.5h-3.5v-3h3.5z",          // cross
    "M0-5.5 1.7-1.7 5.5 0 1.7 1.7 0 5.5-1.7 1.7-5.5 0-1.7-1.7z",  // star
};

std::string colour_of(const Pen& pen) {
  return pen.solver ? fmt::format("c{}", *pen.solver % kColours) : "soft";
}

std::string classes_of(std::string_view kind, const Pen& pen) {
  return fmt::format("{} {} t{}", kind, colour_of(pen), static_cast<int>(pen.texture));
}

/// In pixels. The letters from U+1100 on are mostly East Asian, and wide.
double letter_width(char32_t letter) {
  if (letter >= U'\u1100' || std::u32string_view(U"mwMW@%").find(letter) != std::string::npos)
    return 12;
  if (std::u32string_view(U" ,.:;'|()fijlrt-").find(letter) != std::string::npos) return 4.3;
  return letter >= U'A' && letter <= U'Z' ? 9 : 7.6;
}

/// Cuts out the middle, since names often differ only at their ends.
std::string shortened(const std::string& text, double room) {
  if (text_width(text) <= room) return text;
  std::vector<std::size_t> starts;
  for (std::size_t at = 0; at < text.size();
       at += first_code_point(std::string_view(text).substr(at)).bytes)
    starts.push_back(at);
  std::string fitting = "…";
  for (std::size_t kept = 1; 2 * kept < starts.size(); ++kept) {
    std::string longer =
        text.substr(0, starts[kept]) + "…" + text.substr(starts[starts.size() - kept]);
    if (text_width(longer) > room) break;
    fitting = std::move(longer);
  }
  return fitting;
}

}  // namespace

std::string escape_markup(std::string_view text) {
  std::string escaped;
  for (const char letter : printable(text)) {
    switch (letter) {
      case '&': escaped += "&amp;"; break;
      case '<': escaped += "&lt;"; break;
      case '>': escaped += "&gt;"; break;
      case '"': escaped += "&quot;"; break;
      case '\'': escaped += "&#39;"; break;
      default: escaped += letter;
    }
  }
  return escaped;
}

double text_width(std::string_view text) {
  double width = 0;
  while (!text.empty()) {
    const CodePoint letter = first_code_point(text);
    width += letter_width(letter.value);
    text.remove_prefix(letter.bytes);
  }
  return width;
}

Pen Palette::operator()(const std::string& solver, Pen::Texture texture) const {
  return {static_cast<std::size_t>(std::ranges::find(solvers, solver) - solvers.begin()), texture};
}

std::vector<LegendEntry> Palette::legend(const std::vector<std::string>& shown) const {
  return mapped(shown, [&](const std::string& one) { return LegendEntry{one, (*this)(one)}; });
}

Canvas::Canvas(const Heading& heading)
    : title_(heading.title + (heading.subtitle.empty() ? "" : ": " + heading.subtitle)) {
  constexpr double kLine = 17;
  constexpr double kSymbolWidth = 22;
  constexpr double kLongestLabel = kRight - kLeft - kSymbolWidth;
  Point at{kRight, 23};
  text({kLeft, at.y}, heading.title, "strong");
  if (!heading.subtitle.empty()) text({kLeft, at.y += kLine}, heading.subtitle, "soft");
  for (const auto& [label, pen, style] : heading.legend) {
    using enum Style;
    const double width = kSymbolWidth + std::min(text_width(printable(label)), kLongestLabel);
    if (at.x + width > kRight) at = {kLeft, at.y + kLine};
    const auto [x, y] = Point{at.x + 9, at.y - 4};
    if (style == line || style == marked_line) this->line({{x - 9, y}, {x + 9, y}}, pen);
    if (style == marks || style == marked_line) mark({x, y}, pen);
    if (style == bar) box({x - 8, y - 4.5}, {16, 9}, pen);
    if (style == tick) this->line({{x + 5, y - 7}, {x + 5, y + 7}}, pen);
    text({at.x + kSymbolWidth, at.y}, label, "", kLongestLabel);
    at.x += width + 8;
  }
  top_ = at.y + 12;
}

void Canvas::text(Point at, std::string_view text, std::string_view classes, double room) {
  constexpr double kBoldWidth = 1.15;
  if (text.empty()) return;
  if (classes == "strong") room /= kBoldWidth;
  body_ += fmt::format(R"(<text x="{:.1f}" y="{:.1f}" class="{}">{}</text>)", at.x, at.y, classes,
                       escape_markup(shortened(printable(text), room)));
}

void Canvas::note(Point near, std::string_view text, const Pen& pen) {
  const Point half{kNoteScale * text_width(text) / 2 + 1, 7};
  for (const Point offset : {Point{0, -10}, {-8, -12}, {0, 10}, {8, 12}, {-12, -16}, {12, 16}}) {
    const Point at{near.x + offset.x, near.y + offset.y};
    const auto covered = [&](Point ink) {
      return std::abs(ink.x - at.x) < half.x && std::abs(ink.y - at.y) < half.y;
    };
    if (std::ranges::any_of(inked_, covered)) continue;
    for (const double side : {-1, 0, 1})
      inked_.insert(inked_.end(),
                    {{at.x + side * half.x, at.y - 4}, {at.x + side * half.x, at.y + 4}});
    return this->text({at.x, at.y + 3.5}, text, "note " + colour_of(pen));
  }
}

void Canvas::path(const std::vector<Point>& points, std::string_view classes) {
  std::string steps;
  for (const Point& at : points)
    steps += fmt::format("{}{:.1f} {:.1f}", steps.empty() ? 'M' : 'L', at.x, at.y);
  body_ += fmt::format(R"(<path d="{}" class="{}"/>)", steps, classes);
}

void Canvas::line(const std::vector<Point>& points, const Pen& pen) {
  constexpr int kInkedPoints = 32;  // Even across the whole plot, no note fits between two.
  if (points.size() > 1) path(points, classes_of("line", pen));
  for (std::size_t end = 1; end < points.size(); ++end) {
    for (int step = 0; step <= kInkedPoints; ++step) {
      const double along = 1.0 * step / kInkedPoints;
      inked_.push_back({std::lerp(points[end - 1].x, points[end].x, along),
                        std::lerp(points[end - 1].y, points[end].y, along)});
    }
  }
}

void Canvas::box(Point corner, Point size, const Pen& pen, std::string_view label) {
  body_ += fmt::format(R"(<rect x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}" class="{}"/>)",
                       corner.x, corner.y, size.x, size.y, classes_of("area", pen));
  const auto fits = [&] { return size.y >= 11 && kNoteScale * text_width(label) + 2 <= size.x; };
  if (!fits()) label.remove_prefix(label.find(' ') + 1);
  if (!fits()) return;
  text({corner.x + size.x / 2, corner.y + size.y / 2 + 3.5}, label,
       pen.texture == Pen::Texture::solid ? "note paper" : "note");
}

void Canvas::mark(Point at, const Pen& pen, double scale) {
  body_ += fmt::format(
      R"svg(<path transform="translate({:.1f} {:.1f}) scale({})" d="{}" class="{}"/>)svg", at.x,
      at.y, scale, kShapes.at(pen.solver.value_or(0) % kShapes.size()), classes_of("area", pen));
}

std::string Canvas::finish(double height) const {
  constexpr double kZoom = 1.25;  // A Markdown page shows the picture at this size.
  return fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" class="pb" role="img" width="{:.0f}" )"
      R"(height="{:.0f}" viewBox="0 0 {} {:.0f}"><title>{}</title><style>{}</style>)"
      R"(<rect width="100%" height="100%" rx="8" class="paper"/>{}</svg>)"
      "\n",
      kZoom * kWidth, kZoom * height, kWidth, height, escape_markup(title_), kChartStyle, body_);
}

}  // namespace puzzlebench::reporting
