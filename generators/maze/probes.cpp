#include <algorithm>
#include <array>
#include <bit>

#include "puzzlebench/generators/families/generator.hpp"
#include "puzzlebench/generators/maze/flawed.hpp"
#include "puzzlebench/generators/maze/parts.hpp"

// A file holds one maze, and an ordinary program gets through few of them in a second. So each of
// these is picked from many for defeating a whole kind of shortcut. Most are sparse, as those are
// quick to search.

namespace puzzlebench::maze {
namespace {

using File = std::vector<Layers>;

constexpr Layer kAll = all_cells(kJudgeSide);
constexpr Layer kInner = inner_cells(kJudgeSide);

Layers member_of(const char* family, const char* arguments, Random& random) {
  const Generator<Maze> generator({family, split_arguments(arguments), "", random.next()});
  return generator.make(random.between(2, 1 << 20));  // The first two of a family may be special.
}

Layers corridor(Random& random) { return member_of("planted", "density=0", random); }

/// The first maze that passes the test, or else the last that was tried.
File first_that(const auto& make, const auto& passes) {
  constexpr int kMostTries = 300;  // This bounds the time that one probe takes.
  Layers layers = make();
  for (int tries = 1; tries < kMostTries && !passes(layers); ++tries) layers = make();
  return {layers};
}

bool defeats(const Layers& layers, const Flaws& flaws) {
  return solve_flawed(layers, flaws) != answer_to<Maze>(layers);
}

/// The cells that a careless comparison of layers may look at. A layer whose turns are alike in one
/// of the last two is hardly ever anything but symmetric.
constexpr std::array kRegions{kAll & ~kInner, kAll & ~kInner,     kInner, all_cells(kJudgeSide - 1),
                              kAll >> 8,      kAll & ~Layer{0xFF}};

/// Layers that a turn leaves unchanged within a region, but not outside it.
File nearly_symmetric(Random& random) {
  const Layer region = random.pick(std::span(kRegions).first(kRegions.size() - 2));
  const int turns = random.between(1, 2);
  const auto make = [&] {
    Layers layers = corridor(random);
    for (Layer& layer : std::span(layers.open).first(kJudgeSide)) {
      for (int round = random.one_in(3) ? 0 : kTurns; round > 0; --round) {
        layer |= (turned(layer, kJudgeSide, turns) & region) |
                 turned(layer & region, kJudgeSide, kTurns - turns);
      }
    }
    return layers;
  };
  return first_that(
      make, [&](const Layers& layers) { return defeats(layers, {.turns_told_by = region}); });
}

/// Makes two layers equal within a region, or equal but for a cell. Replacing either with the other
/// changes the answer.
File near_twins(Random& random) {
  const bool in_region = !random.one_in(3);
  const Layer region = random.pick(kRegions);
  const int one = random.below(kJudgeSide);
  const int other = (one + random.between(1, kJudgeSide - 1)) % kJudgeSide;
  const auto make = [&] {
    Layers layers = corridor(random);
    Layer& first = layers.open[one];
    Layer& second = layers.open[other];
    const Layer only_first = first & ~second;
    const Layer only_second = second & ~first;
    const Layer apart = (only_first & -only_first) | (only_second & -only_second);
    const Layer shared = (first | second) & (in_region ? region : ~apart);
    first |= shared;
    second |= shared;
    return layers;
  };
  return first_that(make, [&](const Layers& layers) {
    const auto matters = [&](int lost, int kept) {
      Layers merged = layers;
      merged.open[lost] = layers.open[kept];
      return answer_to<Maze>(merged) != answer_to<Maze>(layers);
    };
    return matters(one, other) && matters(other, one);
  });
}

/// Many stackings have a path, and a search meets one that is two moves too long before the best.
File close_call(Random& random) {
  const int answer = direct_length(kJudgeSide) + 2 * random.below(4);
  const auto make = [&] { return member_of("random", "density=0.28..0.42", random); };
  return first_that(make, [&](const Layers& layers) {
    return answer_to<Maze>(layers) == answer &&
           solve_flawed(layers, {.good_enough = answer + 2}) != answer;
  });
}

/// The fewest cells that make a path. Its moves crowd into a few levels, so others have one cell.
File bare_path(Random& random) {
  constexpr int kLast = kJudgeSide - 1;
  std::array<int, std::size_t{2} * kLast> axes{1, 1, 1, 1, 2, 2, 2, 2};
  random.shuffle(axes);
  auto levels = axes;
  const std::array crowded{random.below(kJudgeSide), random.below(kJudgeSide),
                           random.below(kJudgeSide)};
  for (int& level : levels) level = random.pick(std::span(crowded).first(1 + axes[0]));
  std::ranges::sort(levels);

  Layers cube;
  Cell at{0, 0, 0};
  for (std::size_t move = 0; at.level < kJudgeSide;) {
    cube.open[at.level] |= cell(at.row, at.column);
    at = at + kSteps[move < axes.size() && levels[move] == at.level ? axes[move++] : 0];
  }
  return {disguise(cube, random)};
}

/// The best path falls back by several levels.
File deep_return(Random& random) {
  const int wanted = random.between(2, 3);
  return first_that([&] { return corridor(random); },
                    [&](const Layers& layers) {
                      const Stacking best = solve<Maze>(fast_variant<Maze>(), layers).solution;
                      int highest = 0;
                      return std::ranges::any_of(shortest_path(stacked(layers, best)),
                                                 [&](Cell at) {
                                                   highest = std::max(highest, at.level);
                                                   return highest - at.level >= wanted;
                                                 });
                    });
}

/// One stacking works among many that nearly do, or, with a cell closed, none.
File needle(Random& random) {
  Layers layers = member_of("needle", "density=0.25..0.4", random);
  if (random.one_in(4)) {
    const Layers cube = stacked(layers, solve<Maze>(fast_variant<Maze>(), layers).solution);
    const Cell cut = random.pick(shortest_path(cube));
    layers = cube;
    layers.open[cut.level] ^= cell(cut.row, cut.column);
  }
  return {disguise(layers, random)};
}

}  // namespace

std::span<const Probe<Maze>> probes() {
  static constexpr std::array<Probe<Maze>, 8> kTable{{
      {"layers that are nearly symmetric", nearly_symmetric},
      {"layers that are nearly the same", near_twins},
      {"a slightly longer path comes first", close_call},
      {"a path of the fewest cells", bare_path},
      {"layers that are nearly symmetric", nearly_symmetric},
      {"layers that are nearly the same", near_twins},
      {"the path falls back by several levels", deep_return},
      {"one stacking works, or nearly does", needle},
  }};
  return kTable;
}

}  // namespace puzzlebench::maze
