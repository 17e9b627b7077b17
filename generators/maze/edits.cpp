#include <bit>

#include "puzzlebench/core/maze/rules.hpp"
#include "puzzlebench/generators/maze/parts.hpp"

namespace puzzlebench::maze {
namespace {

/// One of the cells of a layer, or none if it has none.
Layer any_of(Layer cells, Random& random) {
  for (int skip = random.below(std::popcount(cells)); skip > 0; --skip) cells &= cells - 1;
  return cells & -cells;
}

/// The eight cells around each of `cells`, and those themselves. It may wrap round at side 8.
Layer nearby(Layer cells) {
  cells |= cells << 1 | cells >> 1;
  return cells | cells << 8 | cells >> 8;
}

}  // namespace

Layers unstacked(const Layers& cube, const Stacking& stacking) {
  Layers layers{.side = cube.side};
  for (int level = 0; level < cube.side; ++level) {
    layers.open[stacking.order[level]] =
        turned(cube.open[level], cube.side, (kTurns - stacking.turns[level]) % kTurns);
  }
  return layers;
}

// Opening and closing are equally likely at any density, so that a walk can reach any density.
// Further flips close by let a path bend without being cut.
void mutate(Layers& layers, const Settings& /*settings*/, Random& random) {
  const Layer all = all_cells(layers.side);
  Layer& layer = layers.open[random.below(layers.side)];
  Layer flipped = any_of(random.one_in(2) ? layer : all & ~layer, random);
  while (random.one_in(2)) flipped |= any_of(all & nearby(flipped) & ~flipped, random);
  layer ^= flipped;
}

Layers disguise(const Layers& layers, Random& random) {
  Stacking stacking;
  random.shuffle(std::span(stacking.order).first(layers.side));
  for (int level = 0; level < layers.side; ++level) {
    stacking.turns[level] = static_cast<std::uint8_t>(random.below(kTurns));
  }
  return unstacked(layers, stacking);
}

std::vector<Layers> simpler(const Layers& layers) {
  std::vector<Layers> mazes;
  const auto add_without = [&](int layer, Layer cells) {
    mazes.emplace_back(layers).open[layer] &= ~cells;
  };
  for (const int rows : {layers.side, 2, 1}) {
    for (int layer = 0; layer < layers.side; ++layer) {
      for (int row = 0; row < layers.side; row += rows) {
        const Layer band = ~Layer{0} >> (64 - 8 * rows) << 8 * row;
        if (std::popcount(layers.open[layer] & band) > 1) add_without(layer, band);
      }
    }
  }
  for (int layer = 0; layer < layers.side; ++layer) {
    for (Layer rest = layers.open[layer]; rest != 0; rest &= rest - 1) {
      add_without(layer, rest & -rest);
    }
  }
  return mazes;
}

}  // namespace puzzlebench::maze
