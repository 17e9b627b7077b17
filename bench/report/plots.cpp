#include "puzzlebench/bench/report/plots.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <optional>
#include <set>

#include "puzzlebench/bench/report/canvas.hpp"
#include "puzzlebench/bench/terminal/figures.hpp"

namespace puzzlebench {
namespace {

using enum Canvas::Anchor;

constexpr double kRight = Canvas::kWidth - Canvas::kMargin;
constexpr double kLabelsEnd = 104;
constexpr std::size_t kLongestLabel = 14;

/// Maps values to a place along an axis.
struct Scale {
  double least, greatest, from, to;

  double operator()(double value) const {
    return from + (to - from) * std::clamp((value - least) / (greatest - least), 0.0, 1.0);
  }
};

/// "10.0k" as "10k".
std::string without_zeros(std::string text) {
  const std::size_t point = text.find('.');
  if (point == std::string::npos) return text;
  const std::size_t end = std::min(text.find_first_not_of('0', point + 1), text.size());
  return end < text.size() && text[end] >= '1' && text[end] <= '9' ? text
                                                                   : text.erase(point, end - point);
}

/// A round step that cuts `range` into at most five parts.
double tick_step(double range) {
  const double power = std::pow(10.0, std::floor(std::log10(range / 5)));
  for (const double factor : {1.0, 2.0, 5.0}) {
    if (range <= 5 * factor * power) return factor * power;
  }
  return 10 * power;
}

void draw_line(Canvas& canvas, const Line& line, std::size_t series, double nudge, const Scale& x,
               const Scale& y) {
  std::optional<Point> last;
  for (const auto& [threads, speedup] : line.points) {
    const Point at{x(threads) + nudge, y(speedup.value)};
    if (last) canvas.line(*last, at, series);
    canvas.line({at.x, y(speedup.low)}, {at.x, y(speedup.high)}, series);
    for (const double cap : {speedup.low, speedup.high}) {
      // An interval that runs off the chart is left open.
      if (cap <= y.greatest) canvas.line({at.x - 3, y(cap)}, {at.x + 3, y(cap)}, series);
    }
    last = at;
  }
  for (const auto& [threads, speedup] : line.points)
    canvas.mark({x(threads) + nudge, y(speedup.value)}, series);
}

}  // namespace

std::string dot_plot(const std::string& title, const std::string& axis,
                     const std::vector<std::string>& series, const std::vector<DotRow>& rows,
                     std::string (*format)(double)) {
  constexpr double kRow = 26;
  std::vector<double> powers;
  for (const DotRow& row : rows) {
    for (const double value : row.values) {
      if (value > 0) powers.push_back(std::log10(value));
    }
  }
  if (powers.empty()) powers.push_back(0);
  const auto least = static_cast<int>(std::floor(std::ranges::min(powers)));
  const auto greatest = static_cast<int>(std::floor(std::ranges::max(powers))) + 1;
  const Scale x{static_cast<double>(least), static_cast<double>(greatest), kLabelsEnd + 12,
                kRight - 62};

  Canvas canvas(title, series);
  const double bottom = canvas.top() + kRow * static_cast<double>(rows.size());
  const int labelled = (greatest - least + 3) / 4;
  for (int power = least; power <= greatest; ++power) {
    canvas.grid({x(power), canvas.top()}, {x(power), bottom});
    if ((power - least) % labelled != 0) continue;
    canvas.text({x(power), bottom + 15}, without_zeros(format(std::pow(10.0, power))), middle);
  }
  canvas.text({(x.from + x.to) / 2, bottom + 33}, axis + ", log scale", middle);
  for (double y = canvas.top() + kRow / 2; const DotRow& row : rows) {
    canvas.text({kLabelsEnd, y + 4}, row.label, end, kLongestLabel);
    canvas.grid({x.from, y}, {x.to, y});
    for (std::size_t index = row.values.size(); index-- > 0;) {
      if (row.values[index] > 0) canvas.mark({x(std::log10(row.values[index])), y}, index);
    }
    canvas.text({kRight, y + 4}, format(row.values.front()), end);
    y += kRow;
  }
  return canvas.finish(bottom + 46);
}

std::string speedup_plot(const std::string& title, const std::vector<Line>& lines) {
  std::vector<std::string> labels;
  std::set<int> counts{1};
  double highest = 1;
  for (const Line& line : lines) {
    labels.push_back(line.label);
    for (const auto& [threads, speedup] : line.points) {
      counts.insert(threads);
      highest = std::max(
          {highest, std::min(speedup.high, 1.25 * speedup.value), static_cast<double>(threads)});
    }
  }
  Canvas canvas(title, labels);
  const double most = std::max(*counts.rbegin(), 2);
  const double step = tick_step(highest);
  const auto ticks = static_cast<int>(std::ceil(highest / step));
  const double bottom = canvas.top() + 170;
  const Scale x{1, most, 76, kRight - 56};
  const Scale y{0, ticks * step, bottom, canvas.top()};

  for (int tick = 0; tick <= ticks; ++tick) {
    canvas.grid({48, y(tick * step)}, {kRight, y(tick * step)});
    canvas.text({42, y(tick * step) + 4}, fmt::format("{:g}x", tick * step), end);
  }
  for (double taken = 0; const int threads : counts) {
    if (x(threads) < taken) continue;
    canvas.text({x(threads), bottom + 15}, std::to_string(threads), middle);
    taken = x(threads) + 20;
  }
  canvas.text({(x.from + x.to) / 2, bottom + 33}, "threads", middle);
  canvas.dashes({x(1), y(1)}, {x(most), y(most)});
  canvas.text({kRight, y(most) + 13}, "ideal", end);
  for (std::size_t index = 0; index < lines.size(); ++index) {
    // Series stand a little apart, so that their intervals do not hide each other.
    const double nudge =
        7 * (static_cast<double>(index) - static_cast<double>(lines.size() - 1) / 2);
    draw_line(canvas, lines[index], index, nudge, x, y);
  }
  return canvas.finish(bottom + 46);
}

std::string bar_plot(const std::string& title, const std::string& axis,
                     const std::vector<Bin>& bins) {
  constexpr double kRow = 18;
  Canvas canvas(title, {});
  const auto most = static_cast<double>(std::ranges::max(bins, {}, &Bin::count).count);
  const Scale x{0, most, 76, kRight - 62};
  double y = canvas.top() + 6;
  canvas.text({x.from - 8, y}, axis, end);
  canvas.text({x.from, y}, "instances", start);
  for (const Bin& bin : bins) {
    y += kRow;
    const double width =
        bin.count == 0 ? 0 : std::max(1.0, x(static_cast<double>(bin.count)) - x.from);
    canvas.text({x.from - 8, y}, bin.label, end);
    canvas.box({x.from, y - 11}, {width, kRow - 4});
    canvas.text({x.from + width + 6, y}, grouped(bin.count), start);
  }
  return canvas.finish(y + 16);
}

}  // namespace puzzlebench
