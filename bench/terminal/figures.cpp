#include "puzzlebench/bench/terminal/figures.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

namespace puzzlebench {
namespace {

std::string with_commas(std::string digits) {
  for (auto at = std::ssize(digits) - 3; at > 0; at -= 3) digits.insert(at, ",");
  return digits;
}

std::string in_thousands(double value, std::span<const std::string_view> units) {
  std::size_t unit = 0;
  // From 999.5 on, a value would be rounded to 1,000.
  for (; value >= 999.5 && unit + 1 < units.size(); ++unit) value /= 1000;
  return rounded(value).append(units[unit]);
}

}  // namespace

std::string rounded(double value) {
  if (!std::isfinite(value)) return "unbounded";
  if (value < 0) return "-" + rounded(-value);
  if (value == 0) return "0";
  // The division treats a value such as 99.96, which rounds up to 100, as having three digits.
  const int places = 2 - static_cast<int>(std::floor(std::log10(value / 0.9995)));
  if (places > 0) return fmt::format("{:.{}f}", value, std::min(places, 9));
  const double step = std::pow(10.0, -places);
  return with_commas(fmt::format("{:.0f}", std::round(value / step) * step));
}

std::string grouped(std::uint64_t count) { return with_commas(std::to_string(count)); }

std::string abbreviated(double value) {
  return in_thousands(value, std::array<std::string_view, 5>{"", "k", "M", "G", "T"});
}

std::string duration(double seconds) {
  return in_thousands(seconds * 1e9, std::array<std::string_view, 4>{" ns", " µs", " ms", " s"});
}

std::string percent(double fraction) { return fmt::format("{:.0f}%", 100 * fraction); }

std::string counted(std::uint64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", grouped(count), noun, count == 1 ? "" : "s");
}

}  // namespace puzzlebench
