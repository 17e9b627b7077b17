#include <algorithm>
#include <array>
#include <bit>

#include "puzzlebench/core/maze/rules.hpp"
#include "puzzlebench/generators/maze/parts.hpp"

namespace puzzlebench::maze {
namespace {

using MaybeMaze = std::optional<Layers>;

void flip(Layers& cube, Cell at) { cube.open[at.level] ^= cell(at.row, at.column); }

/// Whether a cell is at a corner of its own level.
bool is_corner(Cell at, int side) { return (corners_of(side) & cell(at.row, at.column)) != 0; }

Layers cube_of(int side, const auto& is_open_at) {
  Layers cube{.side = side};
  for (int level = 0; level < side; ++level) {
    for (int row = 0; row < side; ++row) {
      for (int column = 0; column < side; ++column) {
        const Layer open = is_open_at(Cell{level, row, column}) ? 1 : 0;
        cube.open[level] |= open * cell(row, column);
      }
    }
  }
  return cube;
}

/// Walks on from `at` to the far corner without touching the walk's earlier cells, so that the
/// cube's only path is the whole walk. `backward` is how often a step back is tried first.
bool walk_on(Layers& cube, Cell at, int backward, int& tries, Random& random) {
  const int last = cube.side - 1;
  if (at == Cell{last, last, last}) return true;
  std::array steps = kSteps;
  random.shuffle(std::span(steps).first(random.chance(backward) ? steps.size() : 3));
  for (const Cell step : steps) {
    const Cell next = at + step;
    const auto touches = [&](Cell other) { return is_open(cube, next + other); };
    if (!is_inside(next, cube.side) || is_open(cube, next)) continue;
    if (std::ranges::count_if(kSteps, touches) > 1 || --tries < 0) continue;
    flip(cube, next);
    if (walk_on(cube, next, backward, tries, random)) return true;
    flip(cube, next);
  }
  return false;
}

Layers corridor(int side, int backward, Random& random) {
  for (;;) {
    Layers cube{.open = {cell(0, 0)}, .side = side};
    int tries = side * side * side;
    if (walk_on(cube, {0, 0, 0}, backward, tries, random)) return cube;
  }
}

/// Opens cells in random order, each only if `holds` still does, up to the draft's density. Before
/// each batch of cells, `foresee` gets the layers as they are, and with the whole batch open.
Layers open_while(Layers layers, Draft<Maze>& draft, const auto& holds, const auto& foresee) {
  std::vector<Cell> blocked;
  cube_of(layers.side, [&](Cell at) {
    if (!is_open(layers, at)) blocked.push_back(at);
    return false;
  });
  draft.random.shuffle(blocked);
  const int cells = layers.side * layers.side * layers.side;
  int wanted = cells * draft.draw(kDensity) / kWhole - (cells - static_cast<int>(blocked.size()));
  // `foresee` costs a full search, so it runs at most this often.
  constexpr int kMostBatches = 64;
  const std::size_t batch = 1 + cells / kMostBatches;
  for (std::size_t next = 0; next < blocked.size() && wanted > 0; ++next) {
    draft.check_time();
    if (next % batch == 0) {
      Layers widest = layers;
      for (const Cell at : std::span(blocked).subspan(next, std::min(batch, blocked.size() - next)))
        flip(widest, at);
      foresee(layers, widest);
    }
    flip(layers, blocked[next]);
    if (holds(layers)) {
      --wanted;
    } else {
      flip(layers, blocked[next]);
    }
  }
  return layers;
}

Layers open_while(const Layers& layers, Draft<Maze>& draft, const auto& holds) {
  return open_while(layers, draft, holds, [](const Layers&, const Layers&) {});
}

MaybeMaze scattered(Draft<Maze>& draft) {
  const int side = draft.draw(kSide);
  const int density = draft.draw(kDensity);
  return cube_of(side, [&](Cell) { return draft.random.chance(density); });
}

Layers path_among_noise(Draft<Maze>& draft) {
  const int side = draft.draw(kSide);
  const int backward = draft.random.below(kWhole);
  const Layers path = corridor(side, backward, draft.random);
  return disguise(open_while(path, draft, [](const Layers&) { return true; }), draft.random);
}

MaybeMaze planted(Draft<Maze>& draft) { return path_among_noise(draft); }

/// The corners are opened first. Otherwise most such mazes would merely lack an entrance.
MaybeMaze blocked(Draft<Maze>& draft) {
  const int side = draft.draw(kSide);
  const auto no_path = [&](const Layers& layers) { return draft.answer(layers) == kNoSolution; };
  const Layers corners =
      cube_of(side, [&](Cell at) { return is_corner(at, side) && draft.random.one_in(2); });
  if (!no_path(corners)) return std::nullopt;
  return open_while(corners, draft, no_path);
}

/// Every layer keeps closed the same cells, which look alike after any turn and part each corner
/// from the opposite one. So no stacking has a path, and it takes no search to know that.
MaybeMaze walled(Draft<Maze>& draft) {
  const int side = draft.draw(kSide);
  std::vector<Layer> quarter;
  for (int row = 0; row < (side + 1) / 2; ++row) {
    for (int column = 0; column < (side + 1) / 2; ++column) quarter.push_back(cell(row, column));
  }
  draft.random.shuffle(std::span(quarter).subspan(1));  // The corners stay first.
  Layer off_wall = 0;
  for (const Layer one : quarter) {
    Layer wider = off_wall;
    for (int turns = 0; turns < kTurns; ++turns) wider |= turned(one, side, turns);
    const Layers cube =
        cube_of(side, [&](Cell at) { return (wider & cell(at.row, at.column)) != 0; });
    if (shortest_path(cube).empty()) off_wall = wider;
  }
  const int chance = draft.draw(kDensity) * side * side / std::max(std::popcount(off_wall), 1);
  return cube_of(side, [&](Cell at) {
    return (off_wall & cell(at.row, at.column)) != 0 && draft.random.chance(chance);
  });
}

MaybeMaze trap(Draft<Maze>& draft) {
  const int side = draft.draw(kSide);
  const auto indirect = [&](const Layers& layers) {
    return draft.answer(layers) > direct_length(side);
  };
  const Layers path = corridor(side, kWhole / 2, draft.random);
  if (!indirect(path)) return std::nullopt;
  return disguise(open_while(path, draft, indirect), draft.random);
}

/// Makes mazes whose best paths must step back. Successive instances need a step to an earlier
/// level, to an earlier row, to an earlier column, and then all three.
MaybeMaze backward(Draft<Maze>& draft) {
  StackingCounter counter(draft);
  const auto steps_back = [&](const Layers& layers) {
    return (draft.answer(layers) - direct_length(layers.side)) / 2;
  };
  const auto needs_steps_back = [&](const Layers& layers) {
    const int steps = steps_back(layers);
    const auto wanted = static_cast<int>(draft.index % 4);
    bool needed = steps > 0;
    for (int axis = 0; axis < 3 && needed; ++axis) {
      if (wanted == axis || wanted == 3) needed = counter.count(layers, {steps, axis}, 1) == 0;
    }
    return needed;
  };
  const auto foresee = [&](const Layers& layers, const Layers& widest) {
    counter.confine(widest, {steps_back(layers)});
  };
  const Layers path = corridor(draft.draw(kSide), kWhole, draft.random);
  if (!needs_steps_back(path)) return std::nullopt;
  return disguise(open_while(path, draft, needs_steps_back, foresee), draft.random);
}

/// Instance 0 works with the first stacking of the usual enumeration, and instance 1 with the last.
/// A stacking and the same one upside down always work alike, so "single" means those two.
MaybeMaze needle(Draft<Maze>& draft) {
  StackingCounter counter(draft);
  const auto has_single_stacking = [&](const Layers& layers) {
    return counter.count(layers, {}, 2) == 1;
  };
  const auto foresee = [&](const Layers&, const Layers& widest) { counter.confine(widest, {}); };
  const Layers path = corridor(draft.draw(kSide), kWhole, draft.random);
  if (!has_single_stacking(path)) return std::nullopt;
  const Layers cube = open_while(path, draft, has_single_stacking, foresee);
  if (draft.index != 1) return draft.index == 0 ? cube : disguise(cube, draft.random);
  Stacking last;
  std::ranges::transform(last.order, last.order.begin(), [&](int level) {
    return static_cast<std::uint8_t>(std::max(cube.side - 1 - level, 0));
  });
  last.turns.fill(kTurns - 1);
  return unstacked(cube, last);
}

/// Makes a path, and then opens as few more cells as give the layers one kind of symmetry. So there
/// is always a solution, and there are few.
MaybeMaze symmetric(Draft<Maze>& draft) {
  enum Kind { left_right, half_turn, mirrored_pairs, diagonal, equal_pairs, top_bottom, quarter };
  Layers layers = path_among_noise(draft);
  const int side = layers.side;
  const auto kind = static_cast<Kind>(draft.index % (quarter + 1));
  const auto image = [&](Layer layer) {
    switch (kind) {
      case half_turn: return turned(layer, side, 2);
      case diagonal: return mirrored(turned(layer, side), side);
      case top_bottom: return mirrored(turned(layer, side, 2), side);
      case quarter: return turned(layer, side) | turned(layer, side, 2) | turned(layer, side, 3);
      case equal_pairs: return layer;
      default: return mirrored(layer, side);
    }
  };
  const bool in_pairs = kind == mirrored_pairs || kind == equal_pairs;
  const Layers before = layers;
  for (int level = 0; level < side; ++level) {
    layers.open[level] |= image(before.open[in_pairs ? level ^ 1 : level]);
  }
  return layers;
}

MaybeMaze edge(Draft<Maze>& draft) {
  constexpr int kShapes = 10;
  const Range sides = draft.settings[kSide];
  const int side = draft.index / kShapes % 2 == 0 ? sides.least : sides.greatest;
  const int last = side - 1;
  const int middle = side / 2;
  const Layers cube = cube_of(side, [&](Cell at) {
    const bool corner = is_corner(at, side);
    const bool centre = at.row == middle && at.column == middle;
    const bool end = at.level % last == 0;
    switch (draft.index % kShapes) {
      case 0: return false;
      case 1: return true;
      case 2: return at.level != middle;             // A closed layer.
      case 3: return !corner;                        // No entrance.
      case 4: return !corner || at.level == 0;       // An entrance or an exit, not both.
      case 5: return end || centre;                  // A shaft through the middle.
      case 6: return (at.row + at.column) % 2 == 0;  // Only diagonal neighbours.
      case 7: return at.row == 0 && at.column == 0;  // A pillar to the wrong corner.
      case 8: return at.level == 0 || corner;        // One floor, on pillars.
      default: return !corner || (end && at.row + at.column == 0);  // Two open corners.
    }
  });
  return disguise(cube, draft.random);
}

}  // namespace

std::span<const Family<Maze>> families() {
  static constexpr std::array<Family<Maze>, 9> kTable{{
      {"random", "independent cells: mostly -1 when sparse and 3(n-1) when dense",
       "side=5 density=0.2..0.6", scattered, true},
      {"planted", "a winding path among noise: always solvable", "side=5 density=0.15..0.3",
       planted, false, refuse_solvable},
      {"blocked", "no path although dense: every stacking must be refuted", "side=5 density=1",
       blocked, false, refuse_blocked, warn_of_blocked},
      {"trap", "dense, without a path of 3(n-1): no early stop, and many long searches",
       "side=5 density=1", trap, false, refuse_trap},
      {"backward", "every best path steps back: to a level, a row, a column, or all three, in turn",
       "side=5 density=0.3", backward, false, refuse_backward, warn_of_corridors},
      {"needle", "a single order and set of turns works, anywhere in the enumeration",
       "side=5 density=0.3", needle, false, refuse_needle, warn_of_corridors},
      {"symmetric", "layers that match a turn, a mirror or each other: faulty de-duplication",
       "side=5 density=0..0.2", symmetric, false, refuse_solvable},
      {"edge", "empty, full, a closed layer, missing corners, a shaft, pillars, diagonals",
       "side=5", edge},
      {"walled", "no path at any side: a wall that no turn moves runs through every layer",
       "side=5 density=0.5", walled, false, refuse_walled},
  }};
  return kTable;
}

}  // namespace puzzlebench::maze
