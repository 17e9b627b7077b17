#include "puzzlebench/bench/report/plots.hpp"

#include <algorithm>
#include <cmath>

namespace puzzlebench::reporting {
namespace {

using Anchor = Canvas::Anchor;
using Tone = Canvas::Tone;

constexpr double kLeft = Canvas::kLeft;
constexpr double kRight = Canvas::kRight;
constexpr double kAxisHeight = 42;

/// Writes as many of the labels under `y` as have room.
template <class Place>
void label_ticks(Canvas& canvas, const std::vector<Tick>& ticks, const Place& place, double y) {
  const auto half = [](const Tick& tick) { return std::min(text_width(tick.label), 120.0) / 2; };
  const auto centre = [&](const Tick& tick) {
    return std::clamp(place(tick.value), kLeft + half(tick), kRight + 6 - half(tick));
  };
  std::size_t stride = 1;
  for (std::size_t index = 0; index + stride < ticks.size(); ++index) {
    const auto crowds = [&](const Tick& next) {
      return centre(next) - half(next) < centre(ticks[index]) + half(ticks[index]) + 7;
    };
    while (index + stride < ticks.size() && crowds(ticks[index + stride])) ++stride;
  }
  for (std::size_t index = 0; index < ticks.size(); index += stride)
    canvas.text({centre(ticks[index]), y + 14}, ticks[index].label, Anchor::middle, Tone::soft,
                120);
}

void draw_x_axis(Canvas& canvas, const Axis& axis, const Scale& x, double top, double bottom) {
  for (const Tick& tick : x.ticks()) canvas.grid({x(tick.value), top}, {x(tick.value), bottom});
  label_ticks(canvas, x.ticks(), x, bottom);
  const double centre = (x(x.least()) + x(x.greatest())) / 2;
  canvas.text({centre, bottom + 31}, axis.title, Anchor::middle, Tone::soft,
              2 * std::min(centre, Canvas::kWidth - centre));
}

void draw_bar(Canvas& canvas, const Scale& x, double y, const Bar& bar) {
  canvas.box({x(0), y - 5}, {x(bar.length.value) - x(0), 10}, bar.pen);
  if (bar.length.has_interval) canvas.rule({x(bar.length.low), y}, {x(bar.length.high), y});
  if (bar.tick) canvas.line({{x(*bar.tick), y - 6.5}, {x(*bar.tick), y + 6.5}}, {});
  canvas.text({kRight, y + 4}, bar.figure, Anchor::end, Tone::plain);
}

void draw_dots(Canvas& canvas, const Axis& axis, const Scale& x, double y, const PlotRow& row) {
  canvas.grid({x(x.least()), y}, {x(x.greatest()), y});
  for (const auto& [pen, estimate] : row.values) {
    if (!axis.holds(estimate.value)) continue;
    if (estimate.has_interval) canvas.line({{x(estimate.low), y}, {x(estimate.high), y}}, pen);
    canvas.mark({x(estimate.value), y}, pen);
  }
}

void draw_curve(Canvas& canvas, const Graph& graph, const Curve& curve, const Scale& x,
                const Scale& y) {
  using enum Curve::Style;
  std::vector<Point> points;
  for (const Spot& spot : curve.spots) {
    if (!graph.x.holds(spot.x) || !graph.y.holds(spot.y.value)) continue;
    const Point at{x(spot.x), y(spot.y.value)};
    if (spot.y.has_interval)
      canvas.line({{at.x, y(spot.y.low)}, {at.x, y(spot.y.high)}}, {curve.pen.solver});
    if (!spot.step.empty() && !points.empty()) {
      canvas.note({(at.x + points.back().x) / 2 - 7, (at.y + points.back().y) / 2 - 6}, spot.step,
                  curve.pen);
    }
    points.push_back(at);
  }
  if (curve.style == line || curve.style == marked_line) canvas.line(points, curve.pen);
  if (curve.style == line) return;
  for (const Point& at : points) canvas.mark(at, curve.pen, curve.style == cloud ? 0.6 : 1);
}

}  // namespace

std::string bar_plot(const Heading& heading, const Axis& axis,
                     const std::vector<BarGroup>& groups) {
  constexpr double kTitleHeight = 21;
  constexpr double kBarHeight = 14;
  constexpr double kFigureWidth = 50;
  constexpr double kWidestLabel = 205;
  std::vector<double> lengths;
  double labels = 0;
  for (const BarGroup& group : groups) {
    for (const Bar& bar : group.bars) {
      labels = std::clamp(text_width(bar.label), labels, kWidestLabel);
      lengths.insert(lengths.end(), {bar.length.value, bar.tick.value_or(0)});
    }
  }
  Canvas canvas(heading);
  const Scale x(axis, lengths, kLeft + labels + 4, kRight - kFigureWidth);
  double y = canvas.top() - 6;
  for (const BarGroup& group : groups) {
    y += kTitleHeight;
    canvas.text({kRight, y - 3}, group.note, Anchor::end);
    canvas.text({kLeft, y - 3}, group.title, Anchor::start, Tone::strong,
                kRight - kLeft - text_width(group.note) - 8);
    const double bottom = y + kBarHeight * static_cast<double>(group.bars.size());
    for (const Tick& tick : x.ticks()) canvas.grid({x(tick.value), y}, {x(tick.value), bottom});
    for (const Bar& bar : group.bars) {
      canvas.text({kLeft, y + 11}, bar.label, Anchor::start, Tone::plain, labels);
      draw_bar(canvas, x, y + kBarHeight / 2, bar);
      y += kBarHeight;
    }
  }
  draw_x_axis(canvas, axis, x, y, y + 2);
  return canvas.finish(y + 2 + kAxisHeight);
}

std::string dot_plot(const Heading& heading, const Axis& axis, const std::vector<PlotRow>& rows) {
  std::vector<double> values;
  double labels = 0;
  double figures = 0;
  for (const PlotRow& row : rows) {
    labels = std::clamp(std::max(text_width(row.label), text_width(row.note)), labels, 120.0);
    figures = std::clamp(text_width(row.figure), figures, 90.0);
    for (const RowValue& value : row.values) values.push_back(value.estimate.value);
  }
  const double row_height = !rows.empty() && !rows.front().note.empty() ? 33 : 24;
  Canvas canvas(heading);
  const Scale x(axis, values, kLeft + labels + 20, kRight - figures - 12);
  const double bottom = canvas.top() + row_height * static_cast<double>(rows.size());
  draw_x_axis(canvas, axis, x, canvas.top(), bottom);
  for (double y = canvas.top() + row_height / 2; const PlotRow& row : rows) {
    canvas.text({kLeft, y + (row.note.empty() ? 4 : -2)}, row.label, Anchor::start, Tone::plain,
                labels);
    if (!row.note.empty())
      canvas.text({kLeft, y + 11}, row.note, Anchor::start, Tone::soft, labels);
    draw_dots(canvas, axis, x, y, row);
    canvas.text({kRight, y + 4}, row.figure, Anchor::end, Tone::plain, figures);
    y += row_height;
  }
  return canvas.finish(bottom + kAxisHeight);
}

std::string graph_plot(const Graph& graph) {
  std::vector<double> xs;
  std::vector<double> ys;
  for (const Curve& curve : graph.curves) {
    for (const Spot& spot : curve.spots) {
      xs.push_back(spot.x);
      ys.push_back(spot.y.value);
    }
  }
  Canvas canvas(graph.heading);
  canvas.text({kLeft, canvas.top() + 8}, graph.y.title);
  const double top = canvas.top() + 22;
  const double bottom = top + 170;
  const Scale y(graph.y, ys, bottom, top);
  double labels = 0;
  for (const Tick& tick : y.ticks()) labels = std::clamp(text_width(tick.label), labels, 70.0);
  const double left = kLeft + labels + 6;
  const Scale x(graph.x, xs, left + 8, kRight - 10);

  for (double taken = bottom + 1; const Tick& tick : y.ticks()) {
    canvas.grid({left, y(tick.value)}, {kRight, y(tick.value)});
    if (y(tick.value) > taken) continue;
    canvas.text({left - 6, y(tick.value) + 4}, tick.label, Anchor::end, Tone::soft, labels);
    taken = y(tick.value) - 15;
  }
  draw_x_axis(canvas, graph.x, x, top, bottom + 4);
  if (graph.projected_from) {
    const double from = x(*graph.projected_from);
    canvas.shade({from, top}, {kRight - from, bottom - top});
    canvas.text({kRight, top - 14}, "shaded: projection, not measured", Anchor::end);
  }
  if (graph.hyperthreads_after) {
    const double at = x(*graph.hyperthreads_after);
    canvas.line({{at, top}, {at, bottom}}, {.texture = Pen::Texture::hollow});
    canvas.text({kRight, top - 14}, "dashed: hyperthreads begin", Anchor::end);
  }
  const double least = std::max(x.least(), y.least());
  const double most = std::min(x.greatest(), y.greatest());
  if (!graph.diagonal.empty() && least < most) {
    canvas.line({{x(least), y(least)}, {x(most), y(most)}}, {.texture = Pen::Texture::pale});
    canvas.note({x(most) - 36, y(most) + 6}, graph.diagonal, {});
  }
  for (const Curve& curve : graph.curves) draw_curve(canvas, graph, curve, x, y);
  return canvas.finish(bottom + 4 + kAxisHeight);
}

std::string panel_plot(const Heading& heading, const std::vector<Panel>& panels) {
  constexpr double kSpan = kRight - kLeft;
  const auto place = [](double share) { return kLeft + kSpan * share; };
  Canvas canvas(heading);
  double y = canvas.top();
  for (const Panel& panel : panels) {
    canvas.text({kRight, y + 12}, panel.note, Anchor::end, Tone::soft, 0.7 * kSpan);
    canvas.text({kLeft, y + 12}, panel.title, Anchor::start, Tone::plain,
                std::max(kSpan - text_width(panel.note), 0.3 * kSpan) - 8);
    y += 18 + panel.height;
    canvas.shade({kLeft, y - panel.height}, {kSpan, panel.height});
    for (const auto& [corner, size, pen, label] : panel.blocks) {
      canvas.box({place(corner.x), y - panel.height * (corner.y + size.y)},
                 {kSpan * size.x, panel.height * size.y}, pen, label);
    }
    label_ticks(canvas, panel.ticks, place, y);
    y += panel.ticks.empty() ? 6 : 22;
  }
  return canvas.finish(y + 4);
}

}  // namespace puzzlebench::reporting
