#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "puzzlebench/generators/families/kit.hpp"

// The parts of kit<Maze>().

namespace puzzlebench::maze {

inline constexpr Layer kEntrance = cell(0, 0);

[[nodiscard]] constexpr Layer corners_of(int side) {
  const int last = side - 1;
  return cell(0, 0) | cell(0, last) | cell(last, 0) | cell(last, last);
}

/// The cells of a layer that are not on its border.
[[nodiscard]] constexpr Layer inner_cells(int side) { return all_cells(side - 2) * cell(1, 1); }

/// Indices into the table of parameters.
enum : std::size_t { kSide, kDensity };

[[nodiscard]] std::span<const Family<Maze>> families();
[[nodiscard]] std::span<const Mistake<Maze>> mistakes();
[[nodiscard]] std::span<const Probe<Maze>> probes();

void mutate(Layers& layers, const Settings& settings, Random& random);
[[nodiscard]] Layers disguise(const Layers& layers, Random& random);
[[nodiscard]] std::vector<Layers> simpler(const Layers& layers);

/// The layers that `stacking` makes into `cube`.
[[nodiscard]] Layers unstacked(const Layers& cube, const Stacking& stacking);

/// Limits on the paths that a StackingCounter accepts.
struct PathLimits {
  std::optional<int> steps_back{};  ///< The most steps back, along all axes together.
  int one_way_axis = -1;            ///< No step goes back along this: 0 levels, 1 rows, 2 columns.
};

/// Counts the stackings that have a path. A stacking and the same one upside down work alike, so it
/// looks only at those with layer 0 no higher than the middle. Throws OutOfTime.
class StackingCounter {
 public:
  explicit StackingCounter(const Draft<Maze>& draft) : draft_(draft) {}

  /// Counting stops at `enough`.
  [[nodiscard]] std::size_t count(const Layers& layers, const PathLimits& limits,
                                  std::size_t enough) const {
    return find(layers, limits, enough).size();
  }

  /// Promises that later counts open no cell beyond `widest` and keep within `limits`. Closing
  /// cells makes no path, so they need to try only the few stackings that work here.
  void confine(const Layers& widest, const PathLimits& limits);

 private:
  [[nodiscard]] std::vector<Stacking> find(const Layers& layers, const PathLimits& limits,
                                           std::size_t enough) const;

  const Draft<Maze>& draft_;
  std::optional<std::vector<Stacking>> candidates_;
};

// See Family::refusal and Family::warning.
[[nodiscard]] std::string refuse_solvable(const Demand& demand);
[[nodiscard]] std::string refuse_walled(const Demand& demand);
[[nodiscard]] std::string refuse_blocked(const Demand& demand);
[[nodiscard]] std::string refuse_trap(const Demand& demand);
[[nodiscard]] std::string refuse_backward(const Demand& demand);
[[nodiscard]] std::string refuse_needle(const Demand& demand);
[[nodiscard]] std::string warn_of_blocked(const Demand& demand);
[[nodiscard]] std::string warn_of_corridors(const Demand& demand);

}  // namespace puzzlebench::maze
