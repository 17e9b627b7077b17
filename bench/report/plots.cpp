#include "puzzlebench/bench/report/plots.hpp"

#include <cmath>

#include "puzzlebench/bench/report/collections.hpp"

// Lengths are in pixels. A small bare number is a gap, or centres a line of text on a point.

namespace puzzlebench::reporting {
namespace {

constexpr double kLeft = Canvas::kLeft;
constexpr double kRight = Canvas::kRight;
constexpr double kAxisHeight = 42;
constexpr double kTextHeight = 15;
constexpr double kWidestTick = 120;

constexpr double kHuge = 1e30;  // Only a damaged run has a value beyond this or its inverse.

/// An unknown value is given as 0, and has no position on a logarithmic axis.
bool holds(const Axis& axis, double value) {
  return value < kHuge && (axis.logarithmic ? value > 1 / kHuge : value >= 0);
}

/// At most seven multiples of 1, 2 or 5 times a power of ten, which enclose the range.
std::vector<double> even_steps(double least, double greatest) {
  const double range = std::max(greatest - least, greatest / 20);
  double step = std::pow(10.0, std::floor(std::log10(range / 5)));
  for (const double factor : {2.0, 2.5, 2.0}) step *= range > 5 * step ? factor : 1;
  std::vector<double> steps{std::floor(least / step) * step};
  while (steps.back() < greatest - step / 1000) steps.push_back(steps.back() + step);
  return steps;
}

/// An axis, fitted to some values and laid out between two positions.
struct Scale {
  Axis axis;
  double from;
  double to;

  Scale(Axis plain, const std::vector<double>& values, double start, double end)
      : axis(std::move(plain)), from(start), to(end) {
    if (axis.ticks.empty()) axis.ticks = round_ticks(axis, values);
  }

  /// A value beyond an end is put at that end.
  double operator()(double value) const {
    const double least = axis.ticks.front();
    const double most = axis.ticks.back();
    if (most <= least) return (from + to) / 2;
    const double within = std::isnan(value) ? least : std::clamp(value, least, most);
    return std::lerp(from, to,
                     axis.logarithmic ? std::log(within / least) / std::log(most / least)
                                      : (within - least) / (most - least));
  }

  [[nodiscard]] std::vector<Tick> ticks() const {
    return mapped(axis.ticks,
                  [&](double one) { return Tick{(*this)(one), tick_label(axis, one)}; });
  }
};

/// Writes every label under `y`, or every second one and so on, as room allows.
void label_ticks(Canvas& canvas, const std::vector<Tick>& ticks, double y) {
  const auto half = [&](const Tick& tick) {
    return std::min(text_width(tick.label), kWidestTick) / 2;
  };
  const auto centre = [&](const Tick& tick) {
    return std::clamp(tick.at, kLeft + half(tick), kRight + 6 - half(tick));
  };
  std::size_t stride = 1;
  for (std::size_t index = 0; index + stride < ticks.size(); ++index) {
    const auto crowds = [&](const Tick& next) {
      return centre(next) - half(next) < centre(ticks[index]) + half(ticks[index]) + 7;
    };
    while (index + stride < ticks.size() && crowds(ticks[index + stride])) ++stride;
  }
  for (std::size_t index = 0; index < ticks.size(); index += stride)
    canvas.text({centre(ticks[index]), y + 14}, ticks[index].label, "middle soft", kWidestTick);
}

/// Labels the horizontal axis, which ends the picture.
std::string finish_with_axis(Canvas& canvas, const Scale& x, double y) {
  label_ticks(canvas, x.ticks(), y);
  const double centre = (x.from + x.to) / 2;
  canvas.text({centre, y + 31}, x.axis.title, "middle soft",
              2 * std::min(centre, Canvas::kWidth - centre));
  return canvas.finish(y + kAxisHeight);
}

void draw_marks(Canvas& canvas, const Scale& x, double y, const PlotRow& row) {
  if (x.axis.logarithmic) canvas.grid({x.from, y}, {x.to, y});
  for (const auto& [pen, estimate] : row.marks) {
    if (!holds(x.axis, estimate.value)) continue;
    if (x.axis.logarithmic) {
      canvas.mark({x(estimate.value), y}, pen);
    } else {
      canvas.box({x.from, y - 5}, {x(estimate.value) - x.from, 10}, pen);
    }
    if (estimate.has_interval) canvas.rule({x(estimate.low), y}, {x(estimate.high), y});
  }
  if (row.limit) canvas.line({{x(*row.limit), y - 6.5}, {x(*row.limit), y + 6.5}}, {});
}

void draw_curve(Canvas& canvas, const Curve& curve, const Scale& x, const Scale& y) {
  using enum Style;
  std::vector<Point> points;
  for (const Datum& datum : curve.data) {
    const Point at = points.emplace_back(Point{x(datum.x), y(datum.y.value)});
    if (datum.y.has_interval)
      canvas.line({{at.x, y(datum.y.low)}, {at.x, y(datum.y.high)}}, {curve.pen.solver});
    if (curve.style != line) canvas.mark(at, curve.pen, curve.style == small_marks ? 0.6 : 1);
  }
  if (curve.style == line || curve.style == marked_line) canvas.line(points, curve.pen);
}

void label_steps(Canvas& canvas, const Curve& curve, const Scale& x, const Scale& y) {
  for (std::size_t end = 1; end < curve.data.size(); ++end) {
    const Datum& from = curve.data[end - 1];
    const Datum& to = curve.data[end];
    if (to.step.empty()) continue;
    canvas.note({(x(from.x) + x(to.x)) / 2, (y(from.y.value) + y(to.y.value)) / 2}, to.step,
                curve.pen);
  }
}

}  // namespace

std::string tick_label(const Axis& axis, double value) {
  std::string text = axis.format(value);
  const std::size_t point = text.find('.');
  if (point == std::string::npos) return text;
  const std::size_t end = std::min(text.find_first_not_of("0123456789", point + 1), text.size());
  const std::size_t last = text.find_last_not_of('0', end - 1);
  const std::size_t kept = last == point ? point : last + 1;
  return text.erase(kept, end - kept);
}

std::vector<double> round_ticks(const Axis& axis, std::vector<double> values) {
  constexpr double kNarrow = 3;  // Over a smaller factor, even steps serve a logarithmic axis too.
  constexpr double kWide = 50;   // Over a larger one, there is no room for 2 and 5 between decades.
  std::erase_if(values, [&](double value) { return !holds(axis, value); });
  if (values.empty()) values.push_back(1);
  const double least = axis.logarithmic ? std::ranges::min(values) : 0;
  const double greatest = std::max(std::ranges::max(values), 1 / kHuge);
  if (!axis.logarithmic || greatest < kNarrow * least) return even_steps(least, greatest);
  std::vector<double> steps;
  for (auto power = static_cast<int>(std::floor(std::log10(least)));; ++power) {
    for (const double factor : greatest < kWide * least ? std::vector{1, 2, 5} : std::vector{1}) {
      const double step = factor * std::pow(10.0, power);
      if (step <= least) steps.clear();
      if (steps.emplace_back(step) >= greatest) return steps;
    }
  }
}

std::string row_plot(const Heading& heading, const Axis& axis, const std::vector<PlotRow>& rows) {
  constexpr double kWidestLabel = 205;
  constexpr double kWidestFigure = 70;
  std::vector<double> values;
  double labels = 0;
  double figures = 0;
  for (const PlotRow& row : filtered(rows, std::not_fn(&PlotRow::is_title))) {
    labels = std::clamp(text_width(row.label), labels, kWidestLabel);
    figures = std::clamp(text_width(row.figure), figures, kWidestFigure);
    for (const RowMark& mark : row.marks)
      values.push_back(std::max(mark.estimate.value, row.limit.value_or(0)));
  }
  if (values.size() < 2) return {};
  Canvas canvas(heading);
  const Scale x(axis, values, kLeft + labels + 10, kRight - figures - 10);
  double y = canvas.top();
  for (const PlotRow& row : rows) {
    const double height = axis.logarithmic || row.is_title ? 22 : 14;
    const double middle = (y += height) - (row.is_title ? 8 : height / 2);
    if (row.is_title) {
      canvas.text({kLeft, middle + 4}, row.label, "strong",
                  kRight - kLeft - text_width(row.figure) - 8);
      canvas.text({kRight, middle + 4}, row.figure, "end soft");
      continue;
    }
    for (const double tick : x.axis.ticks) canvas.grid({x(tick), y - height}, {x(tick), y});
    canvas.text({kLeft, middle + 4}, row.label, "", labels);
    canvas.text({kRight, middle + 4}, row.figure, "end", figures);
    draw_marks(canvas, x, middle, row);
  }
  return finish_with_axis(canvas, x, y + 2);
}

std::string graph_plot(Graph graph) {
  constexpr double kPlotHeight = 170;
  constexpr double kWidestLabel = 70;
  std::vector<Datum> all;
  for (Curve& curve : graph.curves) {
    std::erase_if(curve.data, [&](const Datum& one) {
      return !holds(graph.x, one.x) || !holds(graph.y, one.y.value);
    });
    all.insert(all.end(), curve.data.begin(), curve.data.end());
    if (!curve.label.empty() && !curve.data.empty())
      graph.heading.legend.push_back({curve.label, curve.pen, curve.style});
  }
  if (all.size() < 2) return {};
  const Pen guide{.texture = Pen::Texture::pale};
  if (!graph.diagonal.empty()) graph.heading.legend.push_back({graph.diagonal, guide, Style::line});

  Canvas canvas(graph.heading);
  canvas.text({kLeft, canvas.top() + 8}, graph.y.title, "soft");
  const double top = canvas.top() + 26;
  const double bottom = top + kPlotHeight;
  const Scale y(graph.y, mapped(all, [](const Datum& one) { return one.y.value; }), bottom, top);
  double labels = 0;
  for (const Tick& tick : y.ticks())
    labels = std::clamp(text_width(tick.label), labels, kWidestLabel);
  const Scale x(graph.x, mapped(all, &Datum::x), kLeft + labels + 14, kRight - 10);
  for (double free_above = bottom; const Tick& tick : y.ticks()) {
    canvas.grid({x.from - 8, tick.at}, {kRight, tick.at});
    if (tick.at > free_above) continue;
    canvas.text({x.from - 14, tick.at + 4}, tick.label, "end soft", labels);
    free_above = tick.at - kTextHeight;
  }
  for (const Tick& tick : x.ticks()) canvas.grid({tick.at, top}, {tick.at, bottom + 4});

  const double least = std::max(x.axis.ticks.front(), y.axis.ticks.front());
  const double most = std::min(x.axis.ticks.back(), y.axis.ticks.back());
  if (!graph.diagonal.empty()) canvas.line({{x(least), y(least)}, {x(most), y(most)}}, guide);
  for (const Curve& curve : graph.curves) draw_curve(canvas, curve, x, y);
  for (const Curve& curve : graph.curves) label_steps(canvas, curve, x, y);
  return finish_with_axis(canvas, x, bottom + 4);
}

std::string panel_plot(const Heading& heading, const std::vector<Panel>& panels) {
  constexpr double kSpan = kRight - kLeft;
  if (panels.empty()) return {};
  Canvas canvas(heading);
  double y = canvas.top();
  for (const Panel& panel : panels) {
    canvas.text({kRight, y + 12}, panel.note, "end soft", 0.7 * kSpan);
    canvas.text({kLeft, y + 12}, panel.title, "",
                std::max(kSpan - text_width(panel.note), 0.3 * kSpan) - 8);
    y += 18;
    const double left = kLeft + (panel.lanes.empty() ? 0 : text_width(panel.lanes.back()) + 2);
    const double lane = panel.height / std::max(1.0, static_cast<double>(panel.lanes.size()));
    for (std::size_t at = 0; at < panel.lanes.size();
         at += std::lround(std::ceil(kTextHeight / lane)))
      canvas.text({kLeft, y + lane * (static_cast<double>(at) + 0.5) + 4}, panel.lanes[at], "soft");
    canvas.box({left, y}, {kRight - left, panel.height}, {.texture = Pen::Texture::faint});
    y += panel.height;
    for (const auto& [corner, size, pen, label] : panel.boxes) {
      canvas.box({std::lerp(left, kRight, corner.x), y - panel.height * (corner.y + size.y)},
                 {(kRight - left) * size.x, panel.height * size.y}, pen, label);
    }
    std::vector<Tick> ticks = panel.ticks;
    for (Tick& tick : ticks) {
      tick.at = std::lerp(left, kRight, tick.at);
      canvas.rule({tick.at, y}, {tick.at, y + 3});
    }
    label_ticks(canvas, ticks, y + 1);
    y += 24;
  }
  return canvas.finish(y + 4);
}

}  // namespace puzzlebench::reporting
