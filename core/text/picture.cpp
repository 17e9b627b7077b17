#include "puzzlebench/core/text/picture.hpp"

#include <algorithm>

namespace puzzlebench {
namespace {

constexpr std::string_view kHighlightOn = "\x1b[1;33m";
constexpr std::string_view kHighlightOff = "\x1b[0m";
constexpr std::size_t kPageWidth = 100;
constexpr std::size_t kGap = 3;

std::size_t visible_width(std::string_view line) {
  const auto highlights = static_cast<std::size_t>(std::ranges::count(line, '\x1b')) / 2;
  return line.size() - highlights * (kHighlightOn.size() + kHighlightOff.size());
}

std::size_t width_of(const Picture& picture) {
  std::size_t width = 0;
  for (const std::string& line : picture) width = std::max(width, visible_width(line));
  return width;
}

void append_band(const Picture& band, std::string& out) {
  if (!out.empty()) out += '\n';
  for (const std::string& line : band) out += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
}

}  // namespace

std::string highlight(std::string_view text, Ink ink) {
  if (ink == Ink::plain) return std::string(text);
  return std::string(kHighlightOn).append(text).append(kHighlightOff);
}

std::string side_by_side(const std::vector<Picture>& pictures) {
  std::string out;
  Picture band;
  for (const Picture& picture : pictures) {
    if (!band.empty() && width_of(band) + kGap + width_of(picture) > kPageWidth) {
      append_band(band, out);
      band.clear();
    }
    const std::size_t left = band.empty() ? 0 : width_of(band) + kGap;
    band.resize(std::max(band.size(), picture.size()));
    for (std::size_t row = 0; row < picture.size(); ++row) {
      band[row].append(left - visible_width(band[row]), ' ').append(picture[row]);
    }
  }
  append_band(band, out);
  return out;
}

}  // namespace puzzlebench
