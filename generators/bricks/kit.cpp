#include <fmt/format.h>

#include <array>
#include <cmath>

#include "puzzlebench/core/bricks/rules.hpp"
#include "puzzlebench/generators/bricks/parts.hpp"

namespace puzzlebench {

using namespace bricks;

namespace {

constexpr std::array<Parameter, 7> kParameters{{
    {"shots", "N, the number of shots", Unit::count, {1, kMaxShots}},
    {"width", "W, the number of columns", Unit::count, {1, kMaxSide}},
    {"height", "H, the number of rows", Unit::count, {1, kMaxSide}},
    {"fill", "the fraction of cells that hold a brick", Unit::share, {0, kWhole}},
    {"bombs",
     "the fraction of bricks of power 2 or more, if power allows",
     Unit::share,
     {0, kWhole}},
    {"power", "the greatest power", Unit::count, {1, kMaxPower}},
    {"floating", "the fraction of boards whose bricks have not fallen", Unit::share, {0, kWhole}},
}};

constexpr std::string_view kJudgeSizes = "shots=1..4 width=2..12 height=2..15";

// Small boards come first, so that the first failure is easy to read.
constexpr std::array<SuitePart, 20> kSuite{{
    {"one small board", 1, "random", "shots=2 width=4 height=4 bombs=0.3 power=3", "2..9", "", 1},
    {"tiny boards", 2, "random", "shots=1..3 width=2..4 height=2..4 fill=0.4..1 power=2..4"},
    {"small boards", 3, "random", "shots=1..4 width=3..6 height=3..6 fill=0.5..1 power=2..5",
     "1..36"},
    {"edge cases at every size limit", 3, "edge", ""},
    {"one brick is left", 1, "random", "shots=1..4 width=2..7 height=2..7", "1"},
    {"the last shot clears the board", 1, "exact", "shots=1..4 width=2..8 height=2..8"},
    {"the greedy shot loses", 2, "greedy-trap", "shots=2..4 width=3..8 height=3..8"},
    {"narrow, tall boards", 1, "random", "shots=1..4 width=2..3 height=12..15 bombs=0.05..0.3"},
    {"wide, flat boards", 1, "random", "shots=1..4 width=10..12 height=2..3 bombs=0.1..0.5"},
    {"wide boards on which far columns interact", 5, "random",
     "width=10..12 height=3..6 fill=0.7..1 bombs=0.1..0.2"},
    {"different boards come to the same heights", 3, "random",
     "width=4..7 height=8..15 fill=0.8..1 bombs=0.3..0.5 power=2", "", "memo-by-heights"},
    {"a few long blasts", 2, "sparse",
     "shots=1..3 width=9..12 height=9..15 fill=0.5..1 bombs=0.02..0.1 power=9"},
    {"long chains", 2, "chain", "shots=1..3 width=6..12 height=6..15 power=2..9"},
    {"nearly every brick is a bomb", 1, "random", "shots=1..2 fill=0.9..1 bombs=0.6..1 power=2..9"},
    {"any size", 2, "random", kJudgeSizes},
    {"answers from small to large", 1, "random", "shots=1..2 fill=0.05..1 bombs=0..0.2 power=2..5"},
    {"full size: the greedy shot loses", 1, "greedy-trap", ""},
    {"full size: the last shot clears the board", 1, "exact", ""},
    {"slow: full boards that stay full", 2, "sparse", "fill=1 bombs=0.03..0.2"},
    {"slow: big blasts that never clear the board", 1, "random", "fill=0.9..1 bombs=0.1..0.25",
     "1..179"},
}};

std::string rules_out(const Settings& settings, Range answers) {
  const int cells = settings[kWidth].greatest * settings[kHeight].greatest;
  const int most = std::max(0, cells - settings[kShots].least);
  if (answers.greatest >= 0 && answers.least <= most) return {};
  return fmt::format("every shot removes a brick, so these sizes leave from 0 to {}", most);
}

/// An ordinary program copies the board for every line of play.
double effort(const Board& board) {
  return std::pow(board.width, board.shots) * board.width * board.height;
}

std::string_view doubt(const Board& board) {
  return count_bricks(board) == 0 ? "a board without bricks" : "";
}

}  // namespace

template <>
const Kit<Bricks>& kit<Bricks>() {
  static const Kit<Bricks> kit{
      .parameters = kParameters,
      .families = families(),
      .mistakes = mistakes(),
      .suite = kSuite,
      .judge_sizes = kJudgeSizes,
      .rules_out = rules_out,
      .mutate = mutate,
      .disguise = disguise,
      .simpler = simpler,
      .trivial = {.cells = {{{1, 1}}}, .shots = 1, .width = 2, .height = 2},
      .probes = probes(),
      .tested_families = 6,  // The bytes of a suite depend on it.
      .effort = effort,
      .doubt = doubt,
  };
  return kit;
}

}  // namespace puzzlebench
