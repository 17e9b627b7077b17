#pragma once

#include <span>
#include <vector>

#include "puzzlebench/generators/families/kit.hpp"

// The parts of kit<Maze>().

namespace puzzlebench::maze {

/// Places in the table of parameters.
enum : std::size_t { kSide, kDensity };

[[nodiscard]] std::span<const Family<Maze>> families();
[[nodiscard]] std::span<const Mistake<Maze>> mistakes();

void mutate(Layers& layers, const Settings& settings, Random& random);
[[nodiscard]] Layers disguise(const Layers& layers, Random& random);
[[nodiscard]] std::vector<Layers> simpler(const Layers& layers);

/// The layers that `stacking` makes into `cube`.
[[nodiscard]] Layers unstacked(const Layers& cube, const Stacking& stacking);

}  // namespace puzzlebench::maze
