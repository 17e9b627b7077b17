#include "puzzlebench/bench/report/canvas.hpp"

#include <fmt/format.h>

#include <array>

#include "puzzlebench/core/text/unicode.hpp"

namespace puzzlebench {
namespace {

// Colours from Okabe and Ito's palette for colour-blind readers, without its green.
constexpr std::string_view kStyle =
    ".pb{--paper:#fff;--ink:#1c2128;--grid:#d5dae0;--s0:#0072b2;--s1:#c77700;--s2:#b3568c;"
    "--s3:#1c2128;--s4:#3a9bd5;--s5:#7a7f87;font:12px system-ui,sans-serif}"
    "@media(prefers-color-scheme:dark){.pb{--paper:#161b22;--ink:#e6eaef;--grid:#39414b;"
    "--s0:#56b4e9;--s1:#f0a92e;--s2:#e08fbd;--s3:#e6eaef;--s4:#f0e442;--s5:#9aa2ad}}"
    ".pb text{fill:var(--ink)}";

constexpr std::array<std::string_view, 6> kShapes{
    "m-4.5 0a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0-9 0",        // A disc,
    "m-4-4h8v8h-8z",                                      // a square,
    "m0-5.5 5.5 9.5h-11z",                                // a triangle,
    "m0-5.5 5.5 5.5-5.5 5.5-5.5-5.5z",                    // a diamond,
    "m0 5.5 5.5-9.5h-11z",                                // a triangle on its tip,
    "m-1.5-5h3v3.5h3.5v3h-3.5v3.5h-3v-3.5h-3.5v-3h3.5z",  // and a cross.
};

constexpr double kLetterWidth = 6.8;

std::string colour(std::size_t series) {
  return fmt::format("var(--s{})", series % kShapes.size());
}

std::string shortened(std::string_view text, std::size_t most) {
  if (count_code_points(text) <= most) return std::string(text);
  std::size_t bytes = 0;
  for (std::size_t kept = 1; kept < most; ++kept)
    bytes += first_code_point(text.substr(bytes)).bytes;
  return std::string(text.substr(0, bytes)) + "…";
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

Canvas::Canvas(const std::string& title, std::span<const std::string> series) : title_(title) {
  constexpr std::size_t kLongest = 50;
  Point at{kMargin, kMargin + 12};
  body_ = fmt::format(R"(<text x="{}" y="{}" font-weight="600">{}</text>)", at.x, at.y,
                      escape_markup(shortened(title, kLongest)));
  at.x = kWidth;
  for (std::size_t index = 0; index < series.size(); ++index) {
    const double width = 28 + kLetterWidth * static_cast<double>(count_code_points(series[index]));
    if (at.x + width > kWidth) at = {kMargin, at.y + kLineHeight + 2};
    mark({at.x + 5, at.y - 4}, index);
    text({at.x + 15, at.y}, series[index], Anchor::start, kLongest);
    at.x += width;
  }
  top_ = at.y + kLineHeight;
}

void Canvas::text(Point at, std::string_view text, Anchor anchor, std::size_t most) {
  constexpr std::array kAnchors{"start", "middle", "end"};
  body_ += fmt::format(R"(<text x="{:.1f}" y="{:.1f}" text-anchor="{}">{}</text>)", at.x, at.y,
                       kAnchors.at(static_cast<std::size_t>(anchor)),
                       escape_markup(shortened(text, most)));
}

void Canvas::stroke(Point from, Point to, std::string_view style) {
  body_ += fmt::format(R"(<path d="M{:.1f} {:.1f}L{:.1f} {:.1f}" style="stroke:{}"/>)", from.x,
                       from.y, to.x, to.y, style);
}

void Canvas::grid(Point from, Point to) { stroke(from, to, "var(--grid)"); }
void Canvas::dashes(Point from, Point to) { stroke(from, to, "var(--ink);stroke-dasharray:4 4"); }
void Canvas::line(Point from, Point to, std::size_t series) {
  stroke(from, to, colour(series) + ";stroke-width:1.5");
}

void Canvas::mark(Point at, std::size_t series) {
  body_ += fmt::format(R"svg(<path d="M{:.1f} {:.1f}{}" style="fill:{};stroke:var(--paper)"/>)svg",
                       at.x, at.y, kShapes.at(series % kShapes.size()), colour(series));
}

void Canvas::box(Point corner, Point size) {
  body_ +=
      fmt::format(R"(<rect x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}" style="fill:{}"/>)",
                  corner.x, corner.y, size.x, size.y, colour(0));
}

std::string Canvas::finish(double height) const {
  return fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" class="pb" role="img" )"
      R"(width="{0}" height="{1:.0f}" viewBox="0 0 {0} {1:.0f}"><title>{2}</title>)"
      R"svg(<style>{3}</style><rect width="100%" height="100%" rx="6" style="fill:var(--paper)"/>)svg"
      "{4}</svg>\n",
      kWidth, height, escape_markup(title_), kStyle, body_);
}

}  // namespace puzzlebench
