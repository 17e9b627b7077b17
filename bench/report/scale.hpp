#pragma once

#include <string>
#include <vector>

namespace puzzlebench::reporting {

struct Tick {
  double value;
  std::string label;
};

struct Axis {
  using Format = std::string (*)(double);

  std::string title;
  Format format = nullptr;
  bool logarithmic = true;    ///< If not, it starts at 0, or at the first of its own ticks.
  std::vector<Tick> ticks{};  ///< In rising order. Without them, round ones are chosen.

  /// Whether the value has a place on it. An unknown one, given as 0, has none.
  [[nodiscard]] bool holds(double value) const {
    return value < 1e30 && (logarithmic ? value > 1e-30 : value >= 0);
  }
};

/// An axis, fitted to some values and laid out between two places.
class Scale {
 public:
  Scale(const Axis& axis, std::vector<double> values, double from, double to);

  /// A value beyond an end is put at that end.
  [[nodiscard]] double operator()(double value) const;

  [[nodiscard]] const std::vector<Tick>& ticks() const { return ticks_; }
  [[nodiscard]] double least() const { return least_; }
  [[nodiscard]] double greatest() const { return greatest_; }

 private:
  bool logarithmic_;
  std::vector<Tick> ticks_;
  double least_ = 0;
  double greatest_ = 0;
  double from_;
  double to_;
};

}  // namespace puzzlebench::reporting
